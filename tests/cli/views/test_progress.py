from sapper.cli.store.entry import Result
from sapper.cli.store.level_stats import stats_by_level
from sapper.cli.views.progress import chart, level_page, statistics
from sapper.engine.deal import Deal


def test_a_chart_has_a_bar_for_each_value_or_for_each_run():
    assert chart([1, 8, 4], width=10, height=1) == ["▁█▄"]
    assert chart([1, 1, 5, 5], width=2, height=2) == [" █", "▁█"]


def test_the_trend_and_the_ten_best_times_leave_practice_out():
    wins = [Result(Deal.seeded("expert"), "won", 200 - seconds, 150, played_at=1e9) for seconds in range(12)]
    levels = stats_by_level([*wins, wins[0]._replace(seconds=1, practice="hints")])
    assert "Time   █▇▇▆▅▅▄▄▃▂▂▁  189.00 to 200.00 s" in "\n".join(statistics(levels))
    page = "\n".join(level_page(levels[0], 50, 3))
    assert (" 1. 189.00 s" in page, "10. 198.00 s" in page, "199.00 s" in page) == (True, True, False)
