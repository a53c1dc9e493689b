"""What sapper shows: a `Scene` and its wording, and the painters (`text`, `png` and `svg`). Nothing here prints."""
