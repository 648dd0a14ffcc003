"""The account's login: getting it, saving it and keeping it alive."""
