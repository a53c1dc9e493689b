"""Everything about one position: its verdict, its odds, its best guesses, hints, and judging a move."""
