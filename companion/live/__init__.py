"""The server, the event streams and who is listening."""
