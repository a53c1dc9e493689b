"""Pictures of Minesweeper, to train the reader on and to test it with.

`scenes.invent(seed)` paints a game in a skin that has never existed, with its surroundings and its wear.
`classic` is a plain likeness of the Windows game, which training never sees.
"""

from painter.classic import on_a_page, saved, window

__all__ = ["on_a_page", "saved", "window"]
