"""One connection to the server: dialling, logging in, and its lines both ways."""
