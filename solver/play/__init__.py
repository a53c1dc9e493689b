"""This package plays games, reviews them and makes boards. No other part of the solver knows where the mines are."""
