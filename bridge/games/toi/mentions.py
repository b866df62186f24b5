"""The units that a line speaks of, by their hexes or by what they are, and the part that its words give each."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from bridge.games.listening.clauses import Clause
from bridge.games.listening.spotting import NO_WORD, Word
from bridge.games.toi.field import SPECIALIZATIONS, are_enemies, is_a
from bridge.model.rulebook import Rulebook
from bridge.model.table import Table, Unit

_BEFORE = {
    "beside": "beside",
    "supported_by": "with",
    "spotted_by": "spotter",
    "from": "from",
    "with": "with",
    "plus": "with",
    "at": "at",
    "to": "at",
}
_EITHER_SIDE = {"support": "with", "spot": "spotter", "lead": "lead"}
_MARKERS = _BEFORE | _EITHER_SIDE
_WEIGHTS = {"from": 3, "spotter": 3, "lead": 3, "mine": 3, "with": 1, "at": -3, "yours": -3}
"""How surely a role says that a unit is of the side that fires."""


@dataclass(eq=False)
class Mention:
    role: str = ""
    """`at`, `from`, `with`, `lead`, `spotter`, `to` for where it moves, `mine` or `yours`."""
    hexes: tuple[str, ...] = ()
    words: list[str] = field(default_factory=list)
    side: str | None = None
    terrain: str | None = None
    number: int | None = None
    states: list[str] = field(default_factory=list)
    only: tuple[str, ...] = ()
    most: int | None = None
    is_before_verb: bool = False
    is_joined: bool = False
    """By `and` to what comes before."""
    is_loose: bool = False
    """Its words came before its hex, as in talk."""
    units: list[Unit] = field(default_factory=list)


class Mentions:
    def __init__(self, rules: Rulebook, table: Table, clauses: Sequence[Clause], *, is_exact: bool) -> None:
        self._rules, self._table, self._is_exact = rules, table, is_exact
        self._has_verb = False
        self.all: list[Mention] = []
        role = ""
        for clause in clauses:
            # In `with D2, D3` the list goes on.
            count = len(self.all)
            role = self._read(clause.words, role if role == "with" and not clause.has_verb else "")
            for mention in self.all[count : count + 1]:
                mention.is_joined = clause.words[0].has("joint")
        for mention in self.all:
            mention.units = self._units(mention)
            if not mention.units and mention.hexes and mention.is_loose and not is_exact:
                mention.words, mention.side = [], None  # A squad of two regulars is `the elites`.
                mention.units = self._units(mention)
            while not mention.units and not mention.hexes and len(mention.words) > 1:  # `The halftrack's MG`
                mention.words.pop()
                mention.units = self._units(mention)

    def acting_side(self, speaker: str | None) -> str | None:
        """The side for which most of the roles make sense. A player may fire for either."""
        is_pair = sum(bool(mention.hexes or mention.words) for mention in self.all) > 1

        def sense(side: str) -> int:
            score = 2 * (speaker is not None and not are_enemies(self._rules, side, speaker))
            for mention in (m for m in self.all if m.hexes or m.words or m.side):
                sides = {not are_enemies(self._rules, side, unit.side) for unit in mention.units if unit.side}
                is_first = (mention.is_before_verb and self._has_verb) or (mention is self.all[0] and is_pair)
                weight = _WEIGHTS.get(mention.role, int(is_first))
                score += weight * (True in sides) - weight * (False in sides)
            return score

        sides = [speaker, *(unit.side for mention in self.all for unit in mention.units)]
        return max(dict.fromkeys(filter(None, sides)), key=sense, default=None)

    def _read(self, words: Sequence[Word], role: str) -> str:
        current: Mention | None = None
        is_moving = is_denied = False
        for at, word in enumerate(words):
            following = next((w for w in words[at + 1 :] if not w.has("filler")), NO_WORD)
            marker = next(filter(word.tags.__contains__, _MARKERS), None)
            marker = "spot" if word.has("spot") and not following.has("hex") else marker
            if word.has("hex") and not is_denied:
                hexes = word.tags["hex"]
                if current is None or current.hexes or not (words[at - 1].has("in") or self._fits(current, hexes)):
                    current = self._new(role)
                current.is_loose = bool(current.words or current.side)
                current.hexes, role = hexes, role if role == "with" else ""
            elif word.has("unit", "figure", "side", "terrain") and not word.has("verb", "lead") and not is_denied:
                if current is None or not self._describes(word, current, words[at + 1 : at + 3]):
                    current = self._new(role)
                _describe(current, word)
            elif word.number is not None and current and self._is_number(words[at - 1], following):
                current.number = word.number
            elif word.has("state") and self.all:
                self.all[-1].states.append(word.value("state") or "")
            elif word.has("verb", "move"):
                is_moving = word.has("move") and not word.has("verb")
                self._has_verb |= word.has("verb")
                current, role = None, "at" if word.has("at") else ""
            elif marker in _EITHER_SIDE and current and current.role not in ("at", "from", "yours"):
                current.role, current, role = _EITHER_SIDE[marker], None, ""
            elif marker and not (current and not current.hexes and marker == "at" and self._holds(current, following)):
                current, role = None, "to" if is_moving and marker == "to" else _MARKERS[marker]
            elif word.has("you", "me") and role in ("", "at"):
                current, role = None, "yours" if word.has("you") else "mine"
            is_denied = (word.has("negation", "without") and not word.has("stack")) or (
                is_denied and not word.has("verb")
            )
        return role

    def _new(self, role: str) -> Mention:
        self.all.append(Mention(role, is_before_verb=not self._has_verb))
        return self.all[-1]

    def _is_number(self, before: Word, following: Word) -> bool:
        """Whether a number says which of a stack."""
        is_bare = self._is_exact and before.has("hex") and not following.has("figure", "firepower", "defence")
        return is_bare or before.has("stack")

    def _fits(self, mention: Mention, hexes: tuple[str, ...]) -> bool:
        is_empty = not any(unit.individual for place in hexes for unit in self._table.at(place))
        return is_empty or bool(self._units(mention, hexes))

    def _holds(self, mention: Mention, word: Word) -> bool:
        """`the MG at G4` says where it is, and `the MG at F3` what it fires at."""
        is_terrain = mention.terrain and not mention.words and word.has("hex")
        return bool(is_terrain or (word.has("hex") and self._units(mention, word.tags["hex"])))

    def _describes(self, word: Word, mention: Mention, following: Sequence[Word]) -> bool:
        trial = Mention(hexes=mention.hexes, words=[*mention.words], side=mention.side)
        _describe(trial, word)
        has_hex = any(other.has("hex") for other in takewhile(lambda w: w.has("hex", "in"), following))
        return word.has("terrain") or bool(self._units(trial)) or (self._is_exact and not has_hex)

    def _units(self, mention: Mention, hexes: tuple[str, ...] = ()) -> list[Unit]:
        table, hexes = self._table, hexes or mention.hexes
        units = [u for place in hexes for u in table.at(place)] if hexes else table.units
        found = [u for u in units if u.individual and mention.side in (None, u.side)]
        for word in mention.words:
            if not (word in SPECIALIZATIONS and word in table.lacks):
                found = [unit for unit in found if is_a(self._rules, unit, word)]
        if hexes or not mention.terrain:
            return found
        return [u for u in found if u.place in table.hexes and table.hexes[u.place].terrain == mention.terrain] or found


def _describe(mention: Mention, word: Word) -> None:
    if name := word.value("figure") or word.value("unit"):
        mention.words += [name] * (name not in mention.words)
    elif word.has("side"):
        mention.side = word.value("side")
    else:
        mention.terrain = word.value("terrain")


def without_only(
    clauses: Sequence[Clause],
) -> tuple[list[Clause], list[tuple[tuple[str, ...], int | None, str | None]]]:
    """Takes out `2 regulars only` and `only the crew`. Gives their figures, their number, and the hex before them."""
    if not any(clause.has("only") for clause in clauses):
        return list(clauses), []
    found, rest, place = [], [], None
    for clause in clauses:
        words = list(clause.words)
        for at in [n for n, word in enumerate(words) if word.has("only")][:1]:
            run = _figures(words[:at][::-1]) or _figures(words[at + 1 :])
            hexes = [word.value("hex") for word in words[:at] if word.has("hex")]
            if figures := tuple(dict.fromkeys(word.value("figure") or "" for word in run if word.has("figure"))):
                found.append((figures, next((w.number for w in run if w.number), None), hexes[-1] if hexes else place))
                words = [word for word in words if not any(word is other for other in run)]
        place = next((word.value("hex") for word in reversed(words) if word.has("hex")), place)
        rest.append(clause._replace(words=words))
    return rest, found


def _figures(words: Sequence[Word]) -> list[Word]:
    """The run of figures and their number that these begin with."""
    run: list[Word] = []
    for word, further in zip(words, [*words[1:], NO_WORD], strict=False):
        if not word.has("figure", "number", "filler") or (word.has("number") and further.has("stack", "cover")):
            break
        if word.value("figure") in ("machine gun", "mortar") and any(
            o.value("figure") not in (None, "crew") for o in run
        ):
            break  # It says which squad.
        run.append(word)
    return run if any(word.has("figure") for word in run) else []
