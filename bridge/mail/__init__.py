"""A game by mail: its logs put in order, and checked against one another. Needs no rules.

The names here are released. They load on first use, since two of them open files and so live in `bridge.local`.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "Finding": "bridge.mail.findings",
    "Leg": "bridge.mail.findings",
    "Survey": "bridge.mail.surveying",
    "earlier_logs": "bridge.mail.legs",
    "survey": "bridge.mail.surveying",
}
__all__ = ["Finding", "Leg", "Survey", "earlier_logs", "survey"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'bridge.mail' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
