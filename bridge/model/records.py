"""For what a long game makes thousands of."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """A dataclass that equals only itself. Mypy keeps it frozen: `frozen=True` triples the cost of making one."""
    return dataclass(eq=False)(cls)
