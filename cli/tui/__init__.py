"""The full screens: the game, the explorer, the review and the drills. Only this package imports Textual."""
