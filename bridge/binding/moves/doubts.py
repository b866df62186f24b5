"""What the moves are not sure of. None of it may stay unsaid."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from bridge.text.words import listing


@dataclass(slots=True)
class Doubts:
    guesses: list[str] = field(default_factory=list)
    """What the moves take for what, on slight evidence."""
    ways_out: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """By a way out of play that is a guess, the pieces that took it."""
    uncounted: set[str] = field(default_factory=set)
    """The global properties that commands which we could not use would have added to."""

    def tell(self) -> Iterator[str]:
        """As notes, and each only once."""
        if self.guesses:
            yield f"By a guess, the moves take {listing(dict.fromkeys(self.guesses))}."
        for way, pieces in self.ways_out.items():
            yield f"By a guess, the moves take off {listing(dict.fromkeys(pieces))} {way}."
        if self.uncounted:
            yield f"The module's own commands were not used, so these may be stale: {listing(sorted(self.uncounted))}."
        for told in (self.guesses, self.ways_out, self.uncounted):
            told.clear()
