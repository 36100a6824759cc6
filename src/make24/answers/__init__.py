"""Reading and judging an answer. Nothing here knows of the search, so each can test the other."""
