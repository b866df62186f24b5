"""A user's rule file: other values for our entries, and units and house rules of their own."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bridge.model.rulebook import Entry, Rulebook
from bridge.text.toml_files import TypedFile
from bridge.text.words import fold

FORMAT = 1
_LARGEST = 99


def overridden(path: Path, shipped: Mapping[str, Rulebook]) -> dict[str, Rulebook]:
    file = TypedFile(path, FORMAT)
    books = {key: Rulebook(book.entries) for key, book in shipped.items()}
    for typed, tables in file.data.items():
        _lay_over(file, books[file.choose([typed], books, "a game")], [typed], "", tables)
    return books


def _lay_over(file: TypedFile, book: Rulebook, keys: list[str], name: str, value: Any) -> None:
    if name in book:
        entry = book.entries[name]
        if not entry.has_value:
            if not isinstance(value, bool):
                file.fail(keys, f"{keys[-1]} is a rule without a value; write true if your rulebook has it, else false")
            book.entries[name] = entry.but(evidence="house rule" if value else "unconfirmed")
            return
        value = _checked(file, book, keys, name, [value] if entry.is_added_to and isinstance(value, str) else value)
        book.entries[name] = entry.but(value=entry.value + value if entry.is_added_to else value, evidence="house rule")
        return
    for key, inner in file.table(keys, value).items():
        known = book.under(name) if name else list(dict.fromkeys(entry.split(".")[0] for entry in book.entries))
        known = [part for part in (*known, *book.under("new") * (not name)) if part not in ("new", "one_of")]
        if name and book.under(f"new.{name}") and fold(key) not in map(fold, known):
            known.append(_add(file, book, [*keys, key], name, inner))
        part = file.choose([*keys, key.replace(".", " ")], known, f"an entry of [{'.'.join(keys)}]")
        _lay_over(file, book, [*keys, key], f"{name}.{part}".lstrip("."), inner)


def _add(file: TypedFile, book: Rulebook, keys: list[str], section: str, value: Any) -> str:
    """A new unit, terrain or house rule starts as a copy of its section's pattern under `new`."""
    added = keys[-1].replace(".", " ")
    given = {fold(key) for key in file.table(keys, value)}
    for field in book.under(f"new.{section}"):
        pattern = book.entries[f"new.{section}.{field}"]
        if pattern.about == "required" and fold(field) not in given:
            file.fail(keys, f"{added} is new, so it needs a line such as {field} = {_typed(pattern.value)}")
        book.entries[f"{section}.{added}.{field}"] = Entry(value=pattern.value, evidence="house rule")
    return added


def _checked(file: TypedFile, book: Rulebook, keys: list[str], name: str, value: Any) -> Any:
    """A value must have the shape of the one that it replaces."""
    parts, allowed = name.split("."), book.choices(name)
    lowest = book.number(f"one_of.least_{parts[-1]}") if f"one_of.least_{parts[-1]}" in book else None
    signed = parts[0] in ("strength", "house", "capabilities")

    def check(given: Any, model: Any) -> Any:
        if isinstance(model, list) and isinstance(given, list):
            is_fixed = bool(model) and isinstance(model[0], int | str) and (isinstance(model[0], int) or allowed)
            if len(given) == len(model) or not is_fixed:
                return [check(item, model[0] if model else "") for item in given]
        elif isinstance(model, int) and not isinstance(model, bool):
            text = str(given).strip().replace("−", "-")
            if (digits := text.lstrip("+-")).isdecimal() and len(text) - len(digits) < 2:
                least = lowest or (-_LARGEST if signed else 0)
                if not least <= int(text) <= _LARGEST:
                    file.fail(keys, f"{keys[-1]} must be from {least} to {_LARGEST}")
                return int(text)
        elif isinstance(model, str) and isinstance(given, str):
            return file.choose([*keys, given], allowed, f"a value for {keys[-1]}") if allowed else given
        elif isinstance(model, bool) and isinstance(given, bool):
            return given
        shape = "be true or false" if isinstance(model, bool) else f"look like {_typed(book[name])}"
        return file.fail(keys, f"{keys[-1]} must {shape}")

    return check(value, book[name])


def _typed(value: object) -> str:
    return repr(value).replace("'", '"').replace("True", "true").replace("False", "false")
