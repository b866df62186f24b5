"""A game by mail: its logs put in order, and checked against one another. Needs no rules.

The names here are released. They load on first use, since two of them open files and so live in `bridge.local`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Finding", "Leg", "Survey", "earlier_logs", "survey"]

if TYPE_CHECKING:
    from bridge.local.released import Finding, Leg, Survey, earlier_logs, survey
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'bridge.mail' has no attribute {name!r}")
        return getattr(import_module("bridge.local.released"), name)
