"""Steps, guesses and conflicts put as one player would put them to another."""
