"""The moments of a timeline, and what is still unclaimed among them."""

from collections.abc import Sequence
from itertools import groupby

from bridge.model.actions import Declaration
from bridge.referee.moments import Die, Moment, Said, Seen

LOGS_TO_FINISH_IN = 2
"""The defender's log, and one more for a third player."""

Click = list[Die]


class Record:
    """Spans are given as in a slice: `start` is in, and `end` is not."""

    def __init__(self, moments: Sequence[Moment]) -> None:
        self.moments = moments
        self._starts = [at for at, moment in enumerate(moments) if moment.is_gap] + [len(moments)]

    def start_of_log(self, at: int, earlier: int = 0) -> int:
        return self._starts[max(0, self.moments[at].leg - earlier)]

    def end_of_log(self, at: int, later: int = 0) -> int:
        return self._starts[min(len(self._starts) - 1, self.moments[at].leg + 1 + later)]

    def end_of_window(self, at: int) -> int:
        return self.end_of_log(at, LOGS_TO_FINISH_IN)

    def is_same_log(self, one: int, other: int) -> bool:
        return self.moments[one].leg == self.moments[other].leg

    def player_of(self, *moments: int) -> str | None:
        return next(filter(None, (self.moments[at].player for at in moments)), None)

    def declarations(self, start: int, end: int) -> list[tuple[Said, Declaration]]:
        said = (said for moment in self.moments[start:end] for said in moment.said if said.owner is None)
        return [(line, line.meaning) for line in said if isinstance(line.meaning, Declaration)]

    def changes(self, start: int, end: int) -> list[Seen]:
        return [seen for moment in self.moments[start:end] for seen in moment.seen if seen.owner is None]

    def clicks(self, start: int, end: int) -> list[Click]:
        """Dice as they were rolled together. Each click is of one colour."""
        dice = (die for moment in self.moments[start:end] for die in moment.dice if die.owner is None)
        return [list(click) for _, click in groupby(dice, key=lambda die: (die.click, die.colour))]

    def clicks_for(self, said: Said) -> list[Click]:
        """The dice that may be a declaration's.

        In a later log, another player can open its roll only before they move anything.
        Typed dice never override a button.
        """
        clicks = self.clicks(said.at, self.end_of_window(said.at))
        if not clicks:
            return []
        first = clicks[0][0].at
        if not self.is_same_log(first, said.at):
            is_another = self.moments[first].player not in (None, self.moments[said.at].player)
            is_at_once = not self.changes(self.end_of_log(said.at), first)
            if (is_another and not is_at_once) or self.declarations(self.end_of_log(said.at), first + 1):
                return []
        waiting = 1 + sum(other is not said for other, _ in self.declarations(said.at, first + 1))
        stretch = [
            c for c in clicks if self.is_same_log(first, c[0].at) and not self.declarations(first + 1, c[0].at + 1)
        ]
        pressed = [click for click in stretch if not click[0].is_typed and click[0].colour != "red"]
        if len(pressed) < waiting:
            return clicks
        return [click for click in clicks if not (click[0].is_typed and click[0].at < pressed[0][0].at)]

    def has_own_dice(self, said: Said, taken: Sequence[Die]) -> bool:
        return any(click[0] not in taken and click[0].colour != "red" for click in self.clicks_for(said))
