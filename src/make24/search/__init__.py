"""Finding solutions: the kernel, the exact search, and the choice between them."""
