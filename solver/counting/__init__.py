"""Counting the layouts that fit. `sweep` turns each group into a graph, and the other modules walk it."""
