"""Saving games as they are played, reading them back, and summing them up."""
