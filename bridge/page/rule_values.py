"""The page on which players confirm or correct our rule values against their rulebook, and add units."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from bridge.games import folders, load_game, shipped_rules, shipped_vocabulary
from bridge.games.overrides import FORMAT
from bridge.local.settings import own_rules_path
from bridge.local.writer import write_checked
from bridge.model.rulebook import Rulebook
from bridge.page.rendering import page
from bridge.text.errors import UsageError
from bridge.text.toml_edits import spelt, with_value
from bridge.text.toml_files import TypedFile
from parsers import FileError

_DOUBTS = ("unconfirmed", "second-hand")


class Playing(NamedTuple):
    """What the page is opened from."""

    rules: Path | None
    """The rule file, if one was named."""
    game: str | None
    used: Sequence[str]
    """The entries that the game so far rests on."""
    unknown: Sequence[str]
    """The names of pieces that we lack values for."""


class Row(NamedTuple):
    name: str
    about: str
    evidence: str
    value: Any
    """None for a rule that is only a sentence."""
    choices: list[str] | None
    is_set: bool
    yes: bool = True
    """The value of a switch for which `about` holds."""


def add_routes(
    site: Blueprint,
    current: Callable[[], Playing],
    lock: AbstractContextManager[Any],
    on_change: Callable[[], None] = lambda: None,
) -> None:
    @site.route("/rules", methods=["GET", "POST"])
    def rule_values() -> ResponseReturnValue:
        with lock:
            playing = current()
            game = request.args.get("game") or playing.game or next(iter(folders()))
            if game not in folders():
                raise UsageError("There is no such game; load the page again.")
            if request.method != "POST":
                return _page(playing, game)
            try:
                anchor = _save(playing.rules or own_rules_path(), game, request.form.to_dict(flat=False))
            except (FileError, UsageError) as error:
                return _page(playing, game, "Nothing was saved. " + re.sub(r"^[^:]*, line \d+: ", "", str(error))), 400
            on_change()
        return redirect(f"rules?game={game}#{anchor.replace(' ', '-')}", 303)


def _page(playing: Playing, game: str, problem: str | None = None) -> str:
    path, shipped = playing.rules or own_rules_path(), shipped_rules(game)
    try:
        rules, data = load_game(game, path if path.exists() else None).rules, tomllib.loads(_text(path))
    except UsageError as error:
        rules, data, problem = shipped, {}, str(error)
    rows = {
        name: Row(
            name,
            rules.about(name),
            entry.evidence,
            rules[name] if entry.has_value else None,
            rules.choices(name),
            is_set,
            bool(shipped.entries[name].value),
        )
        for name, entry in rules.entries.items()
        if name in shipped and not name.startswith("words.")
        if (is_set := spelt(data, (game, *name.split(".")))[1] is not None) or entry.evidence in _DOUBTS
    }
    used = [name for name in dict.fromkeys(playing.used if game == playing.game else ()) if name in rows]
    rest = sorted(
        (row for row in rows.values() if row.name not in used),
        key=lambda row: shipped.entries[row.name].evidence != _DOUBTS[0],
    )
    added = [name for name in rules.under("units") if name not in shipped.under("units")]
    return page(
        "rules.html",
        ("page.css", "rules.css"),
        is_served=True,
        title="Rule values",
        games={key: shipped_vocabulary(key).title for key in folders()},
        game=game,
        path=path,
        is_named=path.resolve() != own_rules_path().resolve(),
        own_path=own_rules_path(),
        groups={"Your game rests on these": [rows[name] for name in used], "The others" if used else "Values": rest},
        new_unit=_fields(shipped, "new.units"),
        added={name: _fields(rules, f"units.{name}") for name in added},
        unknown=[re.sub(r"(?i)\.(png|gif|jpe?g|svg)$", "", name) for name in playing.unknown if game == playing.game],
        problem=problem,
    )


def _fields(rules: Rulebook, section: str) -> list[Row]:
    names = (name for name in rules.under(section) if name != "names")
    return [
        Row(n, n.replace("_", " "), "", rules[f"{section}.{n}"], rules.choices(f"{section}.{n}"), False) for n in names
    ]


def _save(path: Path, game: str, form: Mapping[str, list[str]]) -> str:
    """Gives the name of what was changed."""
    shipped, text = shipped_rules(game), _text(path)
    step, name = (" ".join(form.get(key, [""])[-1].split()) for key in ("step", "name"))
    changes: dict[tuple[str, ...], object]
    if step in ("unit", "remove"):
        name = name.replace(".", " ").strip()
        if not name or spelt(dict.fromkeys(shipped.under("units"), True), (name,))[1]:
            raise UsageError("Give the unit a name that is not among ours: the one that the module has for it.")
        fields = {row.name: _typed(form.get(row.name, []), row.value) for row in _fields(shipped, "new.units")}
        changes = (
            {("units", name, key): value for key, value in fields.items()}
            if step == "unit"
            else {("units", name): None}
        )
    elif name in shipped:
        value = _typed(form.get("value", []), shipped[name]) if shipped.entries[name].has_value else step != "differs"
        changes = {tuple(name.split(".")): None if step == "forget" else value}
    else:
        raise UsageError("There is no such value; load the page again.")
    for keys, value in changes.items():
        text = with_value(text, (game, *keys), value)
    write_checked(path, text, lambda trial: load_game(game, trial))
    return name


def _typed(texts: Sequence[str], model: Any) -> object:
    """A form's fields as a value like `model`. What is no number stays text, for the rule file's check to refuse."""
    first = next(iter(texts), "").strip()
    if isinstance(model, bool):
        return first == "true"
    if isinstance(model, list) and isinstance(model[0], list):
        return [[part.strip() for part in line.split(",")] for line in first.splitlines() if line.strip()]
    if isinstance(model, list):
        return [_typed([text], model[0]) for text in texts]
    return int(first) if isinstance(model, int) and re.fullmatch(r"-?[0-9]{1,9}", first) else first


def _text(path: Path) -> str:
    if not path.exists():
        return f"format = {FORMAT}\n"
    return TypedFile(path, FORMAT).text
