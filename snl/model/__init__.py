"""What a game is made of: a board, a chance mechanism and rules. Frozen values, checked when made."""
