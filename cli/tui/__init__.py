"""The full screens. Only it imports Textual."""

import os

# Textual draws only what has changed, but at its usual 60 frames a second a move waits longer than it takes.
os.environ.setdefault("TEXTUAL_FPS", "240")
