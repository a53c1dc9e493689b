from sapper.engine import Position
from sapper.solver import judge
from sapper.solver.core import clock


def test_a_move_on_a_huge_board_is_judged_even_if_its_odds_cannot_be_counted(monkeypatch):
    def out_of_time(*_):
        raise clock.OutOfTime

    monkeypatch.setattr("sapper.solver.analysis.referee.Odds", out_of_time)
    lone_numbers = Position(["???" * 50, "?1?" * 50, "???" * 50] * 50, 2500)
    move = judge(lone_numbers, "A1")
    assert (move.kind, move.mine_odds) == ("forced-guess", None)
    assert judge(Position(["???", "?1?"], 1), "A1").kind == "undecided"
