"""The commands and their drawing. Nothing here is public API, and nothing here decides a rule or a move."""
