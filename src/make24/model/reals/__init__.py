"""Exact arithmetic on what powers and roots make: irrational, vast and tiny values."""
