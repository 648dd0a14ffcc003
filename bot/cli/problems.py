"""The ways a command can end badly that are nobody's bug. Each message gives cause and remedy."""


class Failure(Exception):
    """Exit status 1."""


class Misuse(Exception):
    """Exit status 2."""
