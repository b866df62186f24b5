"""Copies of frozen dataclasses."""

from typing import Self


class Frozen:
    def but(self, **changes: object) -> Self:
        """`dataclasses.replace`, at a tenth of its cost."""
        copy = object.__new__(type(self))
        object.__setattr__(copy, "__dict__", self.__dict__ | changes)
        assert len(copy.__dict__) == len(self.__dict__), "no such field"
        return copy
