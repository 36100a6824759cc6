"""When two solutions are the same, and the one form that they share."""
