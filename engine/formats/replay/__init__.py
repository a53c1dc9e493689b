"""This package reads other programs' replays, which docs/replays.md describes.

Each format has a module whose `parse(source)` gives a `Replay`: the mines, and what the mouse's buttons did. `buttons`
turns those events into moves, and `playing` checks the outcome against what the file says of itself.

No reader keeps a player's name, and no message quotes a file, since a damaged one could have a name anywhere.
"""
