"""This package draws boards and words answers, for the terminal and as pictures."""
