"""Helix and EventSub: the client, its sockets, and what is asked and told over them."""
