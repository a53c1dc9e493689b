"""This package saves games as they are played, reads them back, and sums them up."""
