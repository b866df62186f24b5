"""Lets a rule deep in a calculation end it."""

from bridge.model.actions import Illegal


class RefusalError(Exception):
    def __init__(self, illegal: Illegal) -> None:
        super().__init__(illegal.reason.text)
        self.illegal = illegal
