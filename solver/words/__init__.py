"""Explaining steps, guesses and conflicts in sentences, as one player would to another."""
