"""Mistakes in what the user gave us, other than a file that VASSAL could not read either."""


class UsageError(Exception):
    """The message is one sentence that names the cause and the cure."""
