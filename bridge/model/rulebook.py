"""Rule data: every number and table, with how sure we are of it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from bridge.model.actions import Evidence, Reason
from bridge.model.table import Value


class Entry(Value):
    value: Any = True
    """A rule that is only a sentence has none of its own."""
    evidence: Evidence
    about: str = ""
    is_added_to: bool = False
    """A user's list is added to this one, and does not replace it."""

    @property
    def has_value(self) -> bool:
        return "value" in self.model_fields_set


class Rulebook:
    """Entries by their dotted names, such as `strength.prepared`."""

    def __init__(self, entries: Mapping[str, Entry]) -> None:
        self.entries = dict(entries)
        self._sections: dict[tuple[str, int], list[str]] = {}
        self._reasons: dict[tuple[str, int | None, str | None], Reason] = {}

    def __getitem__(self, name: str) -> Any:
        return self.entries[name].value

    def __contains__(self, name: str) -> bool:
        return name in self.entries

    def number(self, name: str) -> int:
        return int(self.entries[name].value)

    def under(self, section: str) -> list[str]:
        """The names one level below a section."""
        key = (section, len(self.entries))
        if key not in self._sections:
            names = (name.removeprefix(f"{section}.") for name in self.entries if name.startswith(f"{section}."))
            self._sections[key] = list(dict.fromkeys(name.split(".")[0] for name in names))
        return self._sections[key]

    def choices(self, name: str) -> list[str] | None:
        """The words that an entry's value is made of, where it cannot be just any."""
        parts = name.split(".")
        return next((self[f"one_of.{part}"] for part in (parts[-1], parts[0]) if f"one_of.{part}" in self), None)

    def is_unconfirmed(self, name: str) -> bool:
        return self.entries[name].evidence == "unconfirmed"

    def reason(self, name: str, amount: int | None = None, text: str | None = None) -> Reason:
        key = (name, amount, text)
        if key not in self._reasons:
            entry = self.entries[name]
            self._reasons[key] = Reason(
                rule=name, amount=amount, evidence=entry.evidence, text=text or self.about(name)
            )
        return self._reasons[key]

    def about(self, name: str) -> str:
        return self.entries[name].about or " ".join(name.split(".")[1:]).replace("_", " ")

    def house_rules(self, said: frozenset[str], field: str) -> list[Reason]:
        """The user's own modifiers: those that always apply, and those whose word was said."""
        names = (name for name in self.under("house") if self[f"house.{name}.always"] or name in said)
        amounts = ((name, self.number(f"house.{name}.{field}")) for name in names)
        return [self.reason(f"house.{name}.{field}", amount, name) for name, amount in amounts if amount]


def flatten(data: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Entry]]:
    """The entries of a rule file that we ship."""
    for name, value in data.items():
        if "evidence" in value:
            yield prefix + name, Entry(**value)
        else:
            yield from flatten(value, f"{prefix}{name}.")


def total(reasons: Iterable[Reason]) -> int:
    return sum([reason.amount or 0 for reason in reasons])
