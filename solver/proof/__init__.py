"""Complete reasoning about any set of constraints, for the third tier and for impossible positions."""
