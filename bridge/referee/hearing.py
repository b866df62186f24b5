"""Goes through a timeline and finds its episodes, declared or not."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from bridge.binding.binding import Binding
from bridge.model.actions import Action, Declaration, Illegal, NearMiss, Reason
from bridge.model.game import AnyGame
from bridge.model.table import Move
from bridge.referee.episode import Episode
from bridge.referee.fit import overtake
from bridge.referee.following import Look
from bridge.referee.moments import Moment, Said
from bridge.referee.payments import payments
from bridge.referee.record import Click, Record
from bridge.referee.trying import Throw, Trier
from bridge.referee.undeclared import guess


class Hearing:
    """Actions claim their dice and moves in the order of play. Then each has a second look at what is left over."""

    def __init__(self, game: AnyGame, binding: Binding, moments: Sequence[Moment], chosen: Mapping[int, str]) -> None:
        self._record = Record(moments)
        self._has_colours = bool(game.vocabulary.dice)
        self.episodes: list[Episode] = []
        self._trier = Trier(game, binding, self._record, self.episodes, chosen)
        self.stray: list[Click] = []
        """Rolls that belong to no action."""

    def hear(self) -> list[Episode]:
        record = self._record
        for at in range(len(record.moments)):
            while declared := record.declarations(at, at + 1):
                self._declared(*declared[0])
            while clicks := record.clicks(at, at + 1):
                self._undeclared(at, clicks[0])
        judged = [(e, e.action, e.fit) for e in self.episodes if e.fit and isinstance(e.action, Action)]
        for seen in (seen for _, _, fit in judged for seen in fit.wrong_seen):
            seen.owner = None
        for episode, action, _ in reversed(judged):
            for choice in self._trier.choices(episode, action, leftovers=True):
                episode.choices.append(choice)
                choice.owner = episode
        for episode, action, fit in judged:
            if fit.left:
                self._look_again(episode, action, "second")
        for episode, action, _ in reversed(judged):
            self._look_again(episode, action, "last")
        for (earlier, _, _), (later, _, _) in combinations(judged, 2) if len(judged) > 1 else ():
            if earlier.fit and earlier.fit.left and later.fit and later.fit.is_started:
                overtake(earlier.fit, later.fit)
        return sorted([*self.episodes, *self._near_misses()], key=lambda episode: episode.at)

    def _look_again(self, episode: Episode, action: Action, look: Look) -> None:
        _claim(episode, None)
        self._trier.judge(episode, action, look)
        _claim(episode, episode)
        for seen in episode.fit.wrong_seen if episode.fit and look != "last" else ():
            seen.owner = None

    def _declared(self, said: Said, declaration: Declaration) -> None:
        record = self._record
        said.owner = self
        clicks = record.clicks_for(said)
        first = clicks[0][0].at + 1 if clicks else record.end_of_log(said.at)
        rivals = [other for _, other in record.declarations(said.at, first)]
        if any(other.replaces(declaration) for other in rivals):
            return
        throw = Throw(clicks, len(rivals))
        episode = self._trier.episode(declaration, said, throw)
        if rivals and isinstance(episode.action, Illegal) and not episode.action.readings:
            leading = [c for c in clicks if c[0].colour != "red" and not record.declarations(first, c[0].at + 1)]
            if (len(leading) if self._has_colours else sum(map(len, leading))) <= len(rivals):
                episode.pools, episode.at = [], said.at  # The player saw it, and declared something else.
        self._keep(self._amended(episode, declaration, throw) if episode.rolled else episode)

    def _amended(self, episode: Episode, declaration: Declaration, throw: Throw) -> Episode:
        """A second declaration on the same subject, after the roll and before the moves, replaces the first."""
        record = self._record
        for said, other in reversed(record.declarations(episode.at + 1, record.end_of_log(episode.at))):
            is_played = episode.is_played_right and all(seen.at < said.at for seen in episode.seen)
            is_mistyped = isinstance(episode.action, Illegal) and episode.action.is_absent
            if is_played or record.has_own_dice(said, episode.rolled):
                continue
            if is_mistyped or (
                other.replaces(declaration) and (said.is_given or not self._is_further(other, said, episode))
            ):
                said.owner = self
                amended = self._trier.episode(other, episode.said, throw)
                # Mending a slip, or saying which of two was meant, is an answer and no second try.
                is_answer = is_mistyped or (isinstance(episode.action, Illegal) and bool(episode.action.readings))
                asked = (self._trier.episode(reading, None, throw) for reading in episode.action.readings)
                bought = max(map(_bought, (episode, *asked)))
                amended.is_late = _bought(amended) > bought if is_answer else amended.gist != episode.gist
                return amended
        return episode

    def _is_further(self, declaration: Declaration, said: Said, episode: Episode) -> bool:
        """Whether a declaration can be a new action after `episode`, as by another squad of the same hex."""
        self.episodes.append(episode)
        action = self._trier.episode(declaration, said, Throw([])).action
        self.episodes.pop()
        return episode.fit is not None and isinstance(action, Action) and not action.is_repeat

    def _undeclared(self, at: int, click: Click) -> None:
        """A roll with no declaration before it: one follows, or the moves point to one action, or it is not ours."""
        record = self._record
        throw = Throw(record.clicks(at, record.end_of_window(at)))
        episode = guess(self._trier, at, throw)
        for said, declaration in record.declarations(at, record.end_of_log(at))[:1]:
            late = self._trier.episode(declaration, said, throw)
            is_another = episode and episode.is_played_right and episode.action.title != late.action.title
            if late.rolled and not is_another and self._is_for(late, said):
                said.owner = self
                late.is_late = self._gains_by_waiting(late, said, throw)
                late.notes += [] if late.is_late else ["It was declared in full only after the roll."]
                episode = late
        if episode and episode.rolled:
            self._keep(episode)
        if click[0].owner is None:
            self.stray.append([die for die in click if die.owner is None])
            for die in self.stray[-1]:
                die.owner = self

    def _gains_by_waiting(self, late: Episode, said: Said, throw: Throw) -> bool:
        """Mending a slip of the keys gains nothing. Nor does --declare, which we ask for, unless it buys strength."""
        before = self._record.moments[self._record.start_of_log(late.at) : late.at]
        slips = (line.meaning.meant for moment in before for line in moment.said if isinstance(line.meaning, NearMiss))
        if any(self._trier.episode(meant, None, throw).gist == late.gist for meant in slips if meant):
            return False
        if not said.is_given or not isinstance(late.action, Action):
            return not said.is_given
        return bool(late.action.bought) and len(payments(late.action, late.early)) < late.action.facts["cost"]

    def _is_for(self, late: Episode, said: Said) -> bool:
        """Whether a declaration is about the roll before it, and not about one still to come."""
        between = self._record.moments[late.at : said.at]
        if self._record.has_own_dice(said, late.rolled) or any(
            d not in late.rolled for m in between for d in m.dice if d.at > late.at
        ):
            return False
        is_parted = any(
            isinstance(seen.change, Move) and seen not in late.early for moment in between for seen in moment.seen
        )
        is_drawn = isinstance(late.action, Action) and late.action.is_drawn
        return said.is_given or bool(late.fit and late.fit.is_started) or not (is_parted or is_drawn)

    def _keep(self, episode: Episode) -> None:
        self.episodes.append(episode)
        for die in episode.rolled:
            die.owner = episode
        for choice in episode.choices:
            choice.owner = episode
        _claim(episode, episode)

    def _near_misses(self) -> list[Episode]:
        """A slip of the keys matters unless the player put it right, or the roll was understood anyway."""
        misses = []
        for said in (said for moment in self._record.moments for said in moment.said):
            if isinstance(said.meaning, NearMiss):
                rest = range(said.at + 1, self._record.end_of_log(said.at))
                is_mended = any(episode.declaration and episode.key in rest for episode in self.episodes)
                is_mended = is_mended or any(
                    choice.at in rest for episode in self.episodes for choice in episode.choices
                )
                if not is_mended and (said.meaning.is_typo or any(click[0].at in rest for click in self.stray)):
                    reason = Reason(rule="declaration", text=f'"{said.text}" was not understood: {said.meaning.hint}')
                    misses.append(Episode(None, said, said.at, Illegal(title="Not understood", reason=reason)))
        return misses


def _claim(episode: Episode, owner: Episode | None) -> None:
    for seen in episode.seen:
        if seen.owner in (None, episode):
            seen.owner = owner


def _bought(episode: Episode) -> int:
    return episode.action.bought if isinstance(episode.action, Action) else 0
