"""Questions about one position: its verdict, its conflict, its odds, and why a cell is as it is."""
