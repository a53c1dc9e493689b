"""The data that the rest of the solver shares. It imports no other part of the solver."""
