"""Playing the game: difficulty, dealing, rounds and their views. Nothing here reads or prints."""
