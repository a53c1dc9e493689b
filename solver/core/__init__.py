"""What all reasoning shares: the clock, constraints, what is known so far, and what comes of it."""
