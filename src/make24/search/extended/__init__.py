"""The search for rules with a fixed order, numerals or steps on one value."""
