"""Playing the game: difficulty, dealing, rounds and worksheets. Nothing here reads or prints."""
