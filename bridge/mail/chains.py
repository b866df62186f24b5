"""The order in which files follow one another: by equal positions where they can, else by the nearest."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from heapq import heappop, heappush

from bridge.events.facts import DeckFact, Fact, Key, PieceFact
from bridge.events.log import LogEvents

_MARGIN = 12
"""In pieces: about what one attack or shot changes."""
_UNRELATED = 0.9
"""Two positions that differ in more than this share of their pieces are of different games."""


@dataclass(slots=True, frozen=True)
class Waypoint:
    """In a file, after `count` of its played steps."""

    file: LogEvents
    count: int


@dataclass(eq=False)
class Chain:
    """Files each of which starts at a position that an earlier one holds."""

    files: list[LogEvents]
    follows: Waypoint | None = None
    followers: list["Chain"] = field(default_factory=list)

    @cached_property
    def start(self) -> frozenset[int]:
        return _looks(self.files[0].start.items())

    @cached_property
    def _trails(self) -> list[tuple[LogEvents, frozenset[int], list[frozenset[int]]]]:
        return [
            (
                file,
                _looks(file.start.items()),
                [_looks((c.key, fact) for c in step.changes for fact in (c.old, c.new)) for step in file.played],
            )
            for file in self.files
        ]

    def nearest(self, later: "Chain") -> tuple[int, int, Waypoint]:
        """The point that `later` most likely follows: how far it is, and that with what speaks against it.

        A few pieces may well differ after the last log, as when an overlay was played in between. So any other
        point must be nearer by a margin, and so must one that was saved afterwards.
        """
        start, saved_at = later.start, later.files[0].saved_at
        least, best = math.inf, (0, self.files[0], 0)
        for file, first, steps in self._trails:
            apart = set(first ^ start)
            for count, step in enumerate([frozenset[int](), *steps]):
                apart ^= step
                is_end = count == len(steps) and not self._goes_on(file)
                is_repeated = any(
                    a.identity == b.identity
                    for a, b in zip(file.played[count : count + 1], later.files[0].played, strict=False)
                )
                if (
                    doubt := len(apart)
                    + _MARGIN * (not (is_end or is_repeated))
                    + _MARGIN * (file.saved_at > saved_at > 0)
                ) <= least:
                    least, best = doubt, (len(apart), file, count)
        return best[0], int(least), Waypoint(*best[1:])

    @cached_property
    def _last_to_start_at(self) -> dict[int, LogEvents]:
        return {file.starts_at: file for file in self.files if file.played}

    def _goes_on(self, file: LogEvents) -> bool:
        return self._last_to_start_at.get(file.fingerprint_after(len(file.played)), file) is not file


def games(files: list[LogEvents]) -> list[list[Chain]]:
    """Each game among the files, the largest first, as chains that come after those they follow."""
    chains = list(_chains(files))
    _link(chains)
    found = [_descendants(chain) for chain in chains if chain.follows is None]
    return sorted(found, key=lambda game: -sum(len(chain.files) for chain in game))


def set_joined_apart(files: list[LogEvents]) -> tuple[list[LogEvents], list[LogEvents]]:
    """A joined replay adds nothing to its originals, and its bridging steps must not cover their gaps."""
    known = {step.key for file in files if not file.is_joined for step in file.played}
    joined = [
        file for file in files if file.is_joined and known and all(s.is_seam or s.key in known for s in file.played)
    ]
    return [file for file in files if file not in joined], joined


def _turn(file: LogEvents) -> tuple[bool, bool, float, bool, int, int, str]:
    """Among files that could come next. Our copies keep the date of their original, which goes first."""
    moves_on = file.fingerprint_after(len(file.played)) != file.starts_at
    runs_at_opening = bool(file.played) and file.played[0].number == 0
    return (
        bool(file.played),
        moves_on,
        file.saved_at,
        runs_at_opening,
        len(file.steps),
        len(file.path.name),
        str(file.path),
    )


def _chains(files: list[LogEvents]) -> Iterator[Chain]:
    waiting = defaultdict(list)
    for file in files:
        waiting[file.starts_at].append(file)
    reached = {step.reaches for file in files for step in file.played if step.reaches != file.starts_at}
    # A game may come back to its first position; then only the dates tell where it began.
    for first in sorted(files, key=lambda file: (file.starts_at in reached, file.saved_at, _turn(file))):
        ready = [(_turn(file), file) for file in waiting.pop(first.starts_at, [])]
        ready.sort(key=lambda entry: entry[0])
        chain: list[LogEvents] = []
        while ready:
            chain.append(heappop(ready)[1])
            for step in chain[-1].played:
                for file in waiting.pop(step.reaches, []):
                    heappush(ready, (_turn(file), file))
        if chain:
            yield Chain(chain)


def _link(chains: list[Chain]) -> None:
    """Takes the shortest gaps first, so that one large gap does not upset the rest."""
    links: list[tuple[tuple[int, bool, bool, float], int, bool, Chain, Chain, Waypoint]] = []
    for later in chains:
        for earlier in chains:
            if earlier is later:
                continue
            distance, doubt, point = earlier.nearest(later)
            if distance <= _UNRELATED * (len(earlier.start) + len(later.start)) or _share_pieces(earlier, later):
                wait = later.files[0].saved_at - point.file.saved_at
                rank = (doubt, point.count < len(point.file.played), wait < 0, abs(wait))
                heappush(links, (rank, len(links), False, earlier, later, point))
    before: dict[Chain, Chain] = {}
    while links:
        rank, number, is_fork, earlier, later, point = heappop(links)
        if later in before:
            continue
        if not is_fork and any(follower.follows == point for follower in earlier.followers):
            # A fork must be nearer by a margin too: a round of markers can bring an old position back.
            heappush(links, ((rank[0] + _MARGIN, *rank[1:]), number, True, earlier, later, point))
            continue
        first = earlier
        while first in before:
            first = before[first]
        if first is not later:
            before[later], later.follows = earlier, point
            earlier.followers.append(later)


def _share_pieces(one: Chain, other: Chain) -> bool:
    return any(isinstance(key, str) and key in other.files[0].start for key in one.files[0].start)


def _descendants(first: Chain) -> list[Chain]:
    chains = [first]
    for chain in chains:  # The list grows as we go.
        chains.extend(sorted(chain.followers, key=lambda follower: _turn(follower.files[0])))
    return chains


def _looks(facts: Iterable[tuple[Key, Fact | None]]) -> frozenset[int]:
    """Facts without the pieces' ids, which a refresh changes. Twins cancel out, so that a step is one `^`."""
    looks: set[int] = set()
    for key, fact in facts:
        if fact is not None and not isinstance(fact, DeckFact):
            looks ^= {hash(fact if isinstance(fact, PieceFact) else (key, fact))}
    return frozenset(looks)
