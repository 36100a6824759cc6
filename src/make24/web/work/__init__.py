"""What each request does, within the server's limits. Any of it can run in a worker process."""
