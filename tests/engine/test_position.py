import pytest

from sapper.engine import InputError, Position


@pytest.mark.parametrize("rows", [[], ["12", "1"], ["19"], "12"])
def test_bad_positions(rows):
    with pytest.raises(InputError):
        Position(rows)
