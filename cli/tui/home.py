"""The home screen, and the lists that it leads to: a new game, past games and statistics."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, timezone
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from textual.app import ComposeResult
from textual.containers import Horizontal

from sapper.cli.store.database import Store, StoreError
from sapper.cli.store.level_stats import LevelStats, daily_streak, stats_by_level
from sapper.cli.tui.app import FullScreen
from sapper.cli.tui.choices import PICKING, Choices
from sapper.cli.tui.dialogs import Dialog, Menu, Prompt
from sapper.cli.tui.screen import BaseScreen
from sapper.cli.tui.shortcuts import HELP, LEAVE, MORE
from sapper.cli.tui.solver_thread import SolverThread
from sapper.cli.views import progress
from sapper.engine.deal import Deal, fresh_seed
from sapper.engine.errors import SapperError
from sapper.engine.level import NAMED, PRESETS, Level
from sapper.engine.limits import DEFAULT_TIME_LIMIT
from sapper.engine.record import Record
from sapper.solver.words.phrases import minutes, plural, sentence

if TYPE_CHECKING:
    from sapper.cli.session import Session
    from sapper.solver.course.drills import Drill

T = TypeVar("T")
SWITCHES = {
    "no-guess": "Logic alone can win the board, wherever you open it.",
    "fair": "No luck: a guess that is forced is safe, and a needless one is a mine.",
    "auto": "Sapper makes every move that one number proves, and leaves you the thinking. The game is practice.",
}


class Item(NamedTuple):
    label: str
    about: str | Callable[[], Iterable[str]] = ""
    """The words to show beside it, or a function that finds them."""
    pick: Callable[[], object] | None = None


class ListScreen(BaseScreen):
    """A list, with some words about the item under the cursor. It is read afresh whenever it comes into view."""

    DEFAULT_CSS = """
    ListScreen > Bar { height: 1; }
    ListScreen > Horizontal { height: 1fr; padding: 1 0 0 1; }
    ListScreen Choices { width: 25; height: 100%; margin-right: 2; }
    ListScreen Panel { width: 1fr; max-width: 80; height: 100%; }
    """
    # The list has the focus, and so takes its own keys.
    SHORTCUTS = (
        *(each._replace(actions={}) for each in PICKING),
        MORE,
        HELP,
        LEAVE._replace(actions={"q,Q,escape": "leave"}),
    )

    def __init__(self, title: str) -> None:
        super().__init__()
        self.choices = Choices()
        self.status.show(f" {title}")
        self._items: Sequence[Item] = []
        self.remarks: list[str] = []
        self.store = Store(self.remarks.append)

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from (self.status, Horizontal(self.choices, self.panel), self.keys)

    def on_screen_resume(self) -> None:
        self.remarks.clear()
        self._items = self.items()
        self.choices.show([item.label for item in self._items])
        self.show_keys(without="" if any(item.pick for item in self._items) else "Enter")

    def read(self, query: Callable[[], T]) -> T | None:
        try:
            return query()
        except StoreError as error:
            self.remarks.append(f"Cannot read your saved games ({error}). You can still play.")
            return None

    def on_choices_moved(self) -> None:
        about = self._items[self.choices.cursor].about if self._items else ""
        self.panel.show([*([about] if isinstance(about, str) else about()), *self.remarks[:1]], [])

    def on_choices_picked(self, picked: Choices.Picked) -> None:
        try:
            if pick := self._items[picked.index].pick:
                pick()
        except SapperError as error:
            self.say(sentence(str(error)))

    def say(self, text: str) -> None:
        self.panel.show([text], [])

    def play(self, start: Callable[[Session], None], auto: bool = False) -> None:
        from sapper.cli.session import Session
        from sapper.cli.tui.game_screen import GameScreen

        session = Session(DEFAULT_TIME_LIMIT, auto="auto" if auto else "")
        start(session)
        self.app.lead_to(GameScreen(session))

    def resume(self, row: int | None = None) -> None:
        self.play(lambda session: session.resume(row))

    def review(self, record: Record | None) -> None:
        from sapper.cli.tui.game_screen import review_screen

        if record is None or not record.opening_moves:
            self.say("There is no game to review yet." if record is None else "No cell was opened in that game.")
        else:
            self.app.push_screen(review_screen(record, DEFAULT_TIME_LIMIT))


class KindOfGame(NamedTuple):
    """What "New game" deals. It is saved whenever the player changes it."""

    level: Level = PRESETS["beginner"]
    switches: frozenset[str] = frozenset({"no-guess"})

    @staticmethod
    def saved(store: Store) -> KindOfGame:
        with suppress(SapperError, KeyError):
            level, *switches = str(dict(store.rows_of("choices", "name, value"))["game"]).split(" ")
            return KindOfGame(Level.parse(level), frozenset(switches))
        return KindOfGame()

    def __str__(self) -> str:
        return " ".join([self.level.name, *(each for each in SWITCHES if each in self.switches)])

    def deal(self) -> Deal:
        return replace(Deal.seeded(self.level, no_guess="no-guess" in self.switches), fair="fair" in self.switches)


class Home(ListScreen):
    def __init__(self) -> None:
        super().__init__("sapper: Minesweeper, with a solver that explains itself")
        self._search = SolverThread(self)

    def items(self) -> list[Item]:
        choice, now = KindOfGame.saved(self.store), datetime.now(timezone.utc)
        unfinished = self.read(self.store.last_unfinished)
        resume = []
        if unfinished:
            about = f"Go on with your {unfinished.record.deal.name} game, at {minutes(unfinished.seconds)}."
            resume = [Item("Resume", about, self.resume)]
        daily = partial(self._play_daily, Deal.daily(choice.level, now))
        return [
            *resume,
            Item(
                "New game",
                f"Pick a level, and how to play. It is set to {choice}.",
                lambda: self.app.push_screen(NewGame(choice)),
            ),
            Item("Today's board", partial(self._about_today, choice.level, now.date()), daily),
            Item("Drills", self._about_the_course, partial(self._train, mistakes=False)),
            Item("Your mistakes", self._about_mistakes, partial(self._train, mistakes=True)),
            Item("Review the last game", "See where it went wrong, move by move.", self._review_last),
            Item("Past games", "Pick any game, to review it.", lambda: self.app.push_screen(PastGames())),
            Item("Statistics", "Trends, best times and drills.", lambda: self.app.push_screen(Statistics())),
            Item("Quit", pick=self.action_leave),
        ]

    def _play_daily(self, deal: Deal) -> None:
        row = self.read(partial(self.store.unfinished_daily, deal))
        self.play(lambda session: session.start(deal) if row is None else session.resume(row))

    def _review_last(self) -> None:
        self.review(self.store.last_finished())

    def _about_today(self, level: Level, today: date) -> Iterator[str]:
        yield f"The {level.name} board of {today}. It is the same for everyone, and needs no guess."
        yield "To change the level, go to New game."
        results = self.read(self.store.daily_results) or []
        if played := [each.ending for each in results if (each.deal.day, each.deal.level) == (today, level)]:
            yield f"You {'won' if played[0] == 'won' else 'lost'} it, so another try is practice."
        if streak := daily_streak(results, today).streak:
            yield f"Your streak is {plural(streak, 'day')}."

    def _about_the_course(self) -> Iterator[str]:
        from sapper.cli.views.drills import standing
        from sapper.solver.course import Progress

        yield "Learn the patterns, from the basic rules to counting mines."
        yield standing(Progress(self.read(self.store.drill_answers) or []))

    def _about_mistakes(self) -> Iterator[str]:
        from sapper.cli.store.drill_log import saved_schedule

        yield "Find the safe move that you missed in your own games. Each comes back after a day, and after a week."
        dates = self.read(lambda: list(saved_schedule(self.store).due_at.values())) or []
        if due := sum(each <= time.time() for each in dates):
            yield f"Due again: {due:,}."

    def _train(self, mistakes: bool) -> None:
        from sapper.cli.store.drill_log import DrillLog
        from sapper.cli.tui.drill_screen import DrillScreen
        from sapper.solver.course import course

        def begin(first: Drill | None) -> None:
            if first is None:
                self.say("Your finished games have no mistake to go over just now.")
            elif self.is_current:
                screen = DrillScreen(first, drills, "your mistakes" if mistakes else "the course", log)
                self.app.push_screen(screen, lambda _: log.close())

        log = DrillLog(self.remarks.append)
        drills = log.due_mistakes(DEFAULT_TIME_LIMIT) if mistakes else course(fresh_seed(), log.resume())
        self.say("Looking for a drill...")
        self._search.ask(partial(next, drills, None), begin)


class NewGame(ListScreen):
    def __init__(self, choice: KindOfGame) -> None:
        super().__init__("New game")
        self._choice = choice

    def items(self) -> list[Item]:
        choice = self._choice
        levels = {f"{name:<14}{level}": level for name, level in NAMED.items()}
        sizes = Prompt("Custom size", "Width, height and mines, as in 20x10/35.", Level.parse, str(choice.level))
        return [
            Item("Start", f"Play {choice}.", self._start),
            Item(f"Level: {choice.level.name}", str(choice.level), partial(self._ask, Menu("Level", levels))),
            Item("Custom size", "Type any width, height and number of mines.", partial(self._ask, sizes)),
            *(
                Item(
                    f"[{'x' if name in choice.switches else ' '}] {name}",
                    about,
                    partial(self._switch, name),
                )
                for name, about in SWITCHES.items()
            ),
        ]

    def _ask(self, dialog: Dialog[Level]) -> None:
        self.app.push_screen(
            dialog, lambda level: self._choose(self._choice._replace(level=level or self._choice.level))
        )

    def _switch(self, name: str) -> None:
        self._choose(self._choice._replace(switches=self._choice.switches ^ {name}))

    def _choose(self, choice: KindOfGame) -> None:
        self._choice = choice
        with suppress(StoreError):  # the game will say so, when it cannot be saved either
            self.store.add_rows([("choices", {"name": "game", "value": str(choice)})])
        self.on_screen_resume()

    def _start(self) -> None:
        self.play(lambda session: session.start(self._choice.deal()), auto="auto" in self._choice.switches)


class PastGames(ListScreen):
    DEFAULT_CSS = "PastGames Choices { width: 100%; } PastGames Panel { dock: bottom; height: 2; width: 100%; }"

    def __init__(self) -> None:
        super().__init__("Past games")

    def items(self) -> list[Item]:
        games = self.read(self.store.history) or []
        if not games:
            self.remarks.append("You have played no game yet.")
        _, *rows = progress.history(games).split("\n")
        return [
            Item(row, "Enter goes on with this game.", partial(self.resume, game.row))
            if game.ending == "unfinished"
            else Item(row, "Enter reviews this game.", partial(self._review, game.row))
            for row, game in zip(rows, games)
        ]

    def _review(self, row: int) -> None:
        self.review(self.store.game(row))


class Statistics(ListScreen):
    def __init__(self) -> None:
        super().__init__("Statistics")

    def items(self) -> list[Item]:
        levels = stats_by_level(self.read(self.store.results) or [])
        return [*(Item(each.title, partial(self._page, each)) for each in levels), Item("drills", self._drills)]

    def _page(self, level: LevelStats) -> Iterator[str]:
        return progress.level_page(level, max(self.panel.size.width, 2), max((self.panel.size.height - 14) // 2, 1))

    def _drills(self) -> Iterator[str]:
        from sapper.solver.course import Progress
        from sapper.solver.course.drills import PATTERNS

        answers = self.read(self.store.drill_answers) or []
        yield progress.drills_page(answers, PATTERNS, Progress(answers).passed)


def run() -> None:
    FullScreen(Home()).run_to_end()
