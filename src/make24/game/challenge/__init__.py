"""A challenge: the same puzzles for a whole class, and what each pupil did with them."""
