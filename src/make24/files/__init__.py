"""Reading rows from files, and writing files whole."""
