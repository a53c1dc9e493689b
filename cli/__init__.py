"""The commands and their output. Nothing here is public API, or decides a rule or a move."""
