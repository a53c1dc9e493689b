"""Saved games: the database, keeping a game as it is played, and the standings."""
