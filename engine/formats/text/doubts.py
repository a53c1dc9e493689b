"""The scale on which readings are compared. Each step of a reading adds its doubt, and the least doubt wins.

A point is roughly a halving of how often such a text is met. The scale is set around `MARGIN`: a step with less
doubt than that makes sapper ask, and one with more is taken only where the plainer readings fail.
"""

SLIGHT = 1
"""One usual way among several."""
LIKELY = 2
"""Less usual, but not to be ruled out unasked."""
MARGIN = 4
"""The lead that a reading needs over every other, to be taken without a question."""
UNLIKELY = MARGIN
"""Loses to a plain reading that is legal, and is asked about where that one is not."""
STRANGE = 8
"""Seen now and then, as with `#` for an open 0."""
TOO_DOUBTFUL = 10
"""Symbols with this much doubt are asked about even if no other reading is left."""
FAR_FETCHED = 12
"""Loses even to a plain reading that is impossible, so that a mistyped number is reported and not explained away."""

ONLY_AS_A_PART = 5
"""For a position that is impossible as it stands, but legal as part of a larger board."""
IMPOSSIBLE = 8
