"""Answers the shell over standard input and output, until VASSAL ends."""

import os
import sys
import threading
from queue import SimpleQueue
from typing import NoReturn

from bridge.plugin.wire import decode, encode


def serve() -> NoReturn:
    out, sys.stdout = sys.stdout.buffer, sys.stderr  # No stray print may pass for an answer.
    inbox: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(inbox,), daemon=True).start()
    from bridge.plugin.desk import Desk

    desk, question = Desk(), None
    while True:
        verb, *words = decode(inbox.get())
        if verb == "ask":
            question = words
        else:
            desk.hear(verb, words)
            question = None  # A further one is on its way.
        if question and inbox.empty():
            out.write(b"".join(map(encode, desk.answer(*question))))
            out.flush()


def _listen(inbox: SimpleQueue[bytes]) -> None:
    """However VASSAL ends, the pipe closes; and however busy we are, we end with it."""
    with open(sys.stdin.fileno(), "rb", closefd=False) as pipe:
        for line in pipe:
            inbox.put(line)
    os._exit(0)
