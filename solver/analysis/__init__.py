"""This package answers questions about one position: its verdict, its conflict, its odds and its best guesses."""
