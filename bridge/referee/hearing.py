"""Goes through a timeline and finds its episodes, declared or not."""

from collections.abc import Mapping, Sequence

from bridge.binding.binding import Binding
from bridge.model.actions import Action, Declaration, Illegal, NearMiss, Reason
from bridge.model.game import AnyGame
from bridge.model.table import Move
from bridge.referee.episode import Episode
from bridge.referee.following import Look
from bridge.referee.record import Click, Record
from bridge.referee.timeline import Moment, Said
from bridge.referee.trying import Throw, Trier
from bridge.referee.undeclared import guess, was_plain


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
        for episode, action, fit in judged:
            if fit.left:
                self._look_again(episode, action, "second")
        for episode, action, _ in reversed(judged):
            self._look_again(episode, action, "last")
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
        if any(other.subject == declaration.subject for other in rivals):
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
            if other.subject == declaration.subject and not is_played and not record.has_own_dice(said, episode.rolled):
                said.owner = self
                amended = self._trier.episode(other, episode.said, throw)
                # Saying which of two readings was meant is an answer, not a second try.
                offered = episode.action.readings if isinstance(episode.action, Illegal) else ()
                known = {episode.gist, *(self._trier.episode(reading, None, throw).gist for reading in offered)}
                amended.is_late = amended.gist not in known
                return amended
        return episode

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
                late.is_late = not (said.is_given and was_plain(self._trier, late, throw))
                episode = late
        if episode and episode.rolled:
            self._keep(episode)
        if click[0].owner is None:
            self.stray.append([die for die in click if die.owner is None])
            for die in self.stray[-1]:
                die.owner = self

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
        return said.is_given or bool(late.fit and late.fit.is_started) or not is_parted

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
