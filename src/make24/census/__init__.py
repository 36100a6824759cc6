"""Which hands reach which targets, for every hand of a pool."""
