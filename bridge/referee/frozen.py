"""Copies of frozen dataclasses."""

from typing import Self


class Frozen:
    def but(self, **changes: object) -> Self:
        """`dataclasses.replace`, at a tenth of its cost."""
        assert changes.keys() <= vars(self).keys()
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), **changes)
        return copy
