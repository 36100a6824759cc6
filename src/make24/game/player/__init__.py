"""A player over time: modes, clocks, scores and records, changed only by `play`."""
