"""This package chooses what to show a player: the steps that lead to one cell, and hints."""
