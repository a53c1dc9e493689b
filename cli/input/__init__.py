"""Getting boards from files, pipes and the clipboard, and asking the user what they leave open."""
