"""What a puzzle, an operation and an expression are."""
