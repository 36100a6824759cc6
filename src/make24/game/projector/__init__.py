"""A challenge on one screen, as a lesson or a duel, changed only by `present`."""
