"""Live races. Only the server has them, since their players must meet somewhere."""
