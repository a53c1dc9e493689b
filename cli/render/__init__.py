"""Boards and answers as text and as pictures."""
