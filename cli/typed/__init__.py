"""Games and drills by typed lines: at a prompt, from a pipe, or as JSON."""
