"""Stand-ins for what is needed to build make24, but not to run it."""
