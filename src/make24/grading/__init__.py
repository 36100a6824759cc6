"""Grading what language models write."""
