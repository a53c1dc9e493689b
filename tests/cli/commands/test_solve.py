import pytest

from conftest import run


@pytest.mark.parametrize("seed", range(1, 9))
@pytest.mark.parametrize("flags", [[], ["--guess"]])
def test_what_solve_prints_goes_to_check(seed, flags):
    answer = run("solve", "expert", "--seed", seed, *flags, "--json")
    for printed in (answer.stdout, run("solve", "expert", "--seed", seed, *flags).stdout):
        checked = run("check", "-", "--json", input=printed).objects[0]
        assert (checked["position"], checked["total_mines"]) == (answer.objects[0]["position"], 99)
        assert checked["verdict"] == ("guess" if answer.exit_code else "solved")
