"""Each module here holds one Click command, which has the module's name."""
