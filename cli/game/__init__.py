"""Playing: one `Session` under both the typed game and the full-screen one."""
