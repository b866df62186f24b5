"""How well the changes that players made fit an outcome: what is done, what is left, what is wrong."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bridge.model.actions import Effect, Outcome, Reason
from bridge.model.table import AVAILABLE, Change, Move, SetState, SetTrack
from bridge.referee.moments import Seen

_CORRECTION = Reason(rule="correction", text="no part of the result")


class Atom(NamedTuple):
    """A change with nothing that does not matter: which of several like pieces moved."""

    subject: object
    aspect: str
    before: str | None
    after: str | None


def atoms(change: Change) -> list[Atom]:
    if isinstance(change, SetTrack):
        return [Atom(change.track, "track", *((None, "point") if change.by > 0 else ("point", None)))] * abs(change.by)
    unit = change.unit
    subject = unit.key if unit.individual else unit.name
    if isinstance(change, Move):
        return [Atom(subject, "place", unit.place, change.to)]
    aspect = "figure" if change.figure else "mark"
    lost = [Atom(subject, aspect, change.off, None)] if change.off else []
    return lost + ([Atom(subject, aspect, None, change.on)] if change.on else [])


@dataclass(slots=True)
class Fit:
    outcome: Outcome
    left: list[Effect] = field(default_factory=list)
    right: list[Seen] = field(default_factory=list)
    """What was seen that the outcome calls for, with slips that were mended."""
    wrong: list[Change] = field(default_factory=list)
    wrong_seen: list[Seen] = field(default_factory=list)
    astray: list[Change] = field(default_factory=list)
    """Other moves of pieces that were at stake."""
    results_left: int = 0
    results_made: int = 0
    pieces_made: int = 0
    """The results made that are not just a track's marker."""

    @property
    def is_started(self) -> bool:
        return bool(self.results_made or self.wrong)

    @property
    def is_settled(self) -> bool:
        return not (self.results_left or self.wrong)

    @property
    def progress(self) -> int:
        return self.results_made - len(self.wrong)

    def to_do(self) -> list[Effect]:
        """What is left, after taking back what is wrong. A piece in the wrong place goes straight to the right one."""
        if not self.wrong:
            return self.left
        # A correction leaves alone the upkeep of units that it does not touch.
        changes = (*self.wrong, *(effect.change for effect in self.left if effect.role != "upkeep"))
        touched = {
            atoms(c)[0].subject
            for c in changes
            if isinstance(c, SetState) or (isinstance(c, Move) and c.unit.individual)
        }
        left = [
            e
            for e in self.left
            if e.role != "upkeep" or isinstance(e.change, Move) or atoms(e.change)[0].subject in touched
        ]
        undo = []
        for change in (*reversed(self.wrong), *self.astray):
            start = atoms(change)[0][:3]
            index = next(
                (n for n, e in enumerate(left) if isinstance(e.change, Move) and atoms(e.change)[0][:3] == start), None
            )
            onward = left[index].change if index is not None else None
            if index is not None and isinstance(change, Move) and isinstance(onward, Move):
                left[index] = left[index].but(change=Move(unit=change.inverse().unit, to=onward.to))
            elif change in self.wrong:
                undo.append(Effect(change=change.inverse(), role="result", why=_CORRECTION))
        return undo + left


def best_fit(outcomes: Iterable[Outcome], firm: Sequence[Seen], maybe: Sequence[Seen]) -> Fit:
    """The outcome that most was made of. One that nobody said counts only if it was made exactly."""
    fits = [fit(outcome, firm, maybe) for outcome in outcomes]
    default = fits[0]
    eligible = [f for f in fits if f.outcome.standing == "meant" or (f.is_settled and f.is_started)]
    is_begun = any(f.results_made for f in eligible)
    return (
        max(eligible, key=lambda f: (f.progress, f.is_settled, f.outcome.standing == "meant")) if is_begun else default
    )


def fit(outcome: Outcome, firm: Sequence[Seen], maybe: Sequence[Seen]) -> Fit:
    if not (firm or maybe):
        return Fit(outcome, list(outcome.effects), results_left=_results(outcome.effects))
    result = Fit(outcome)
    called_for = [(effect, atoms(effect.change)) for effect in outcome.effects]
    wanted = [atom for _, whole in called_for for atom in whole]
    results = {atom for effect, whole in called_for if effect.role == "result" for atom in whole}
    doomed = {a.subject for a in results if a.aspect == "place" and a.after == AVAILABLE}

    def take(atom: Atom, seen: list[Seen]) -> bool:
        if atom not in wanted:
            # A rider that is lost may go straight from where it came, without a stop on the way.
            halves = (
                (first, first._replace(before=first.after, after=atom.after))
                for first in wanted
                if first[:3] == atom[:3]
            )
            way = next((pair for pair in halves if atom.aspect == "place" and pair[1] in wanted), None)
            return way is not None and take(way[0], []) and take(way[1], seen)
        wanted.remove(atom)
        result.right += seen
        result.results_made += atom in results
        result.pieces_made += atom in results and atom.aspect != "track"
        return True

    extra = [(seen.change, [seen]) for seen in firm if not take(atoms(seen.change)[0], [seen])]
    spare = list(maybe)
    while extra:
        change, sources = extra.pop(0)
        atom = atoms(change)[0]
        later = [*extra, *((seen.change, [seen]) for seen in spare if seen.when.at >= sources[-1].when.at)]
        mend = next((pair for pair in later if _continues(atom, atoms(pair[0])[0])), None)
        if mend:
            (extra.remove(mend) if mend in extra else spare.remove(mend[1][0]))
            sources = [*sources, *mend[1]]
            if not isinstance(change, Move) or not isinstance(mend[0], Move) or mend[0].to == change.unit.place:
                result.right += sources
            elif not take(atoms(change := change.but(to=mend[0].to))[0], sources):
                extra.insert(0, (change, sources))
        elif isinstance(change, SetState) and change.unit.individual and atom.subject in doomed:
            result.right += sources  # Figures taken off one by one, on the way to eliminating the squad.
            result.pieces_made += 1
            result.results_made += not any(isinstance(s.change, Move) for s in result.right) and not result.results_made
        else:
            result.wrong.append(change)
            result.wrong_seen += sources
    result.astray = [seen.change for seen in spare if not take(atoms(seen.change)[0], [seen])]
    result.left = _left(called_for, wanted)
    result.results_left = _results(result.left)
    return result


def _results(effects: Iterable[Effect]) -> int:
    return [effect.role for effect in effects].count("result")


def _continues(first: Atom, second: Atom) -> bool:
    """The second takes the same piece further, or takes the first back."""
    if first[:2] != second[:2]:
        return False
    return first.after == second.before and (first.aspect == "place" or first.before == second.after)


def _left(called_for: Sequence[tuple[Effect, list[Atom]]], wanted: list[Atom]) -> list[Effect]:
    left: list[Effect] = []
    for effect, whole in reversed(called_for) if wanted else ():
        change, owed = effect.change, []
        for atom in whole:
            if atom in wanted:
                wanted.remove(atom)
                owed.append(atom)
        if len(owed) == len(whole):
            left.insert(0, effect)
        elif owed and isinstance(change, SetTrack):
            left.insert(0, effect.but(change=change.but(by=len(owed) * (1 if change.by > 0 else -1))))
        elif owed:
            left.insert(0, effect.but(change=change.but(off=owed[0].before, on=owed[0].after)))
    return left
