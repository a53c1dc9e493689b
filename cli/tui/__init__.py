"""The full-screen game. Only this package imports Textual."""
