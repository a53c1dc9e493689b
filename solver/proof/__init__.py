"""Reasoning completely about any set of constraints, for the SAT tier and for impossible positions."""
