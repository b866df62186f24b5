"""Lets a rule deep in a calculation end it."""

from collections.abc import Sequence

from bridge.model.actions import Declaration, Illegal, Reason


class RefusalError(Exception):
    def __init__(
        self, title: str, reason: Reason, readings: Sequence[Declaration] = (), *, is_absent: bool = False
    ) -> None:
        super().__init__(reason.text)
        self.illegal = Illegal(title=title, reason=reason, readings=tuple(readings), is_absent=is_absent)
