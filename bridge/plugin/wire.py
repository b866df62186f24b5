"""The lines that pass between the shell and us: a verb and its words, each word in Base64."""

from base64 import b64decode, b64encode

Line = tuple[str | int, ...]
PROTOCOL = "1"


def encode(line: Line) -> bytes:
    verb, *words = (str(word).encode(errors="replace") for word in line)
    return b" ".join([verb, *map(b64encode, words)]) + b"\n"


def decode(raw: bytes) -> list[str]:
    verb, *words = raw.rstrip(b"\r\n").split(b" ")
    return [part.decode(errors="replace") for part in (verb, *map(b64decode, words))]
