"""Counting the layouts that fit: `sweep` makes each group a graph, and the other modules walk it."""
