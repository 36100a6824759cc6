"""The game in a browser: a stateless JSON API, and a page that holds no rule of the game."""
