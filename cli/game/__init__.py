"""Playing: one `Session` under both the typed game and the full-screen one, and the store behind it."""
