"""A Gymnasium environment, which needs the `gym` extra. docs/programs.md describes it."""

from __future__ import annotations

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from sapper.engine.errors import MoveError
from sapper.engine.game import Game
from sapper.engine.level import Level
from sapper.engine.position import CLOSED, CODES, Position
from sapper.solver.analysis.referee import judge as judge_move

Array = NDArray[np.int8]
_REWARDS = {"won": 1.0, "lost": -1.0}
_CLOSED = np.array(CODES[CLOSED], np.int8)  # NumPy would otherwise make this array for each comparison


class MinesweeperEnv(gymnasium.Env[Array, SupportsIndex]):
    """An action opens the cell with that index. The reward is 1 for a win, -1 for a loss, and otherwise 0."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 - Gymnasium declares it so

    def __init__(
        self,
        level: Level | str = "beginner",
        classic: bool = False,
        no_guess: bool = False,
        judge: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._game = Game(level, classic=classic, no_guess=no_guess)
        self._judges = judge
        self.render_mode = render_mode
        grid = self._game.grid
        self.observation_space = gymnasium.spaces.Box(CODES[CLOSED], 8, (grid.height, grid.width), np.int8)
        self.action_space = gymnasium.spaces.Discrete(grid.size)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        """Start the game that has this seed in `sapper play`. Without one, the seed follows from the last."""
        super().reset(seed=seed)
        deal = self._game.deal
        board_seed = int(self.np_random.integers(2**62)) if seed is None else seed
        self._game = Game(deal.level, board_seed, classic=deal.classic, no_guess=deal.no_guess)
        return self._seen()

    def step(self, action: SupportsIndex) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        """Open a cell. One that is open already loses the game, as it does for a player in `bench`."""
        game, cell = self._game, self._game.grid.cell(action)
        if game.over:
            raise MoveError(f"the game is {game.state}: call reset")
        judged = {"move": judge_move(game.position, cell).to_json()} if self._judges else {}
        if game.is_open(cell):
            game.state = "lost"
        else:
            game.open(cell)
            game.flags.clear()  # a win flags the mines
        observation, info = self._seen()
        return observation, _REWARDS.get(game.state, 0.0), game.over, False, info | judged

    @property
    def position(self) -> Position:
        return self._game.position

    def action_masks(self) -> NDArray[np.bool_]:
        """Return true for each closed cell. Libraries for masked training look for a method of this name."""
        return _mask(self.position.to_array())

    def render(self) -> Any:
        return str(self.position) if self.render_mode == "ansi" else None

    def _seen(self) -> tuple[Array, dict[str, Any]]:
        board = self._game.position.to_array()
        return board, {"action_mask": _mask(board).view(np.int8), "seed": self._game.seed}


def _mask(board: Array) -> NDArray[np.bool_]:
    mask: NDArray[np.bool_] = board.ravel() == _CLOSED
    return mask


gymnasium.register("Minesweeper-v0", entry_point=f"{__name__}:MinesweeperEnv")
