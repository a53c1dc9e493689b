"""This package gets boards from files, pipes and the clipboard, and asks the user what they leave open."""
