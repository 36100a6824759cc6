"""The search for + - * / on numbers that fit a machine word."""
