"""Finding solutions: the kernel, the exact search, and the forms that tell solutions apart."""
