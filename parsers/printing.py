"""Makes other people's text safe for one line of a terminal, a chat or a comment."""


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)
