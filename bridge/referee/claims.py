"""Whose each change and each choice is. The events stay as they are; the claims on them are kept here.

A change goes to the latest episode whose result calls for it. If none does, it counts against the episode that the
players are still attending to. Otherwise it stays spare, and the ledger asks whether only combat explains it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from bridge.model.actions import Action, Choice, Illegal
from bridge.model.game import Stake
from bridge.model.speech import Business, RollAgain, SpareDice
from bridge.model.table import Move, SetTrack
from bridge.referee.episode import Episode
from bridge.referee.fit import Fit, atoms, best_fit, fit
from bridge.referee.moments import Moment, Said, Seen
from bridge.referee.payments import is_for_other_business, is_payment, payments
from bridge.referee.referee import Referee


class Attention(IntEnum):
    """How far the players have moved on from an episode."""

    AWAY = 0
    """They have named other business."""
    UNSURE = 1
    """They may have turned to something else: a card was moved, or a log ended with the result made."""
    NEAR = 2
    """Other pieces were moved, or another combat fought."""
    CLOSE = 3
    """Nothing but talk has come between."""


@dataclass(slots=True)
class Claims:
    referee: Referee
    chosen: Mapping[int, str]
    """By an episode's key: the alternative that stands in for its default."""
    episodes: dict[int, Episode] = field(default_factory=dict)
    """The open ones by their keys, in the order of play."""
    attention: dict[int, Attention] = field(default_factory=dict)
    spare: list[Seen] = field(default_factory=list)
    suspect: list[Seen] = field(default_factory=list)
    """Those of `spare` that may be a mistake in a result."""
    unheard: list[Said] = field(default_factory=list)
    """Choices that are nobody's so far."""

    @property
    def latest(self) -> Episode | None:
        return next(reversed(self.episodes.values()), None)

    def copy(self) -> "Claims":
        lists = list(self.spare), list(self.suspect), list(self.unheard)
        return Claims(self.referee, self.chosen, dict(self.episodes), dict(self.attention), *lists)

    def turn_away(self, to: Attention) -> None:
        self.attention = {key: to if level > to else level for key, level in self.attention.items()}

    def keep(self, episode: Episode) -> None:
        """Enter an episode, or its later state."""
        self.episodes[episode.key] = episode
        if not (own := {*episode.firm, *episode.maybe}).isdisjoint(self.spare):
            self.spare = [seen for seen in self.spare if seen not in own]

    def judged(self, episode: Episode) -> Episode:
        """With its outcomes worked out anew, after its dice or its choices have changed."""
        if not isinstance(episode.action, Action):
            return episode
        found = map(self.referee.showable, self.referee.game.outcomes(episode.action, episode.dice, episode.decisions))
        outcomes = tuple(sorted(found, key=lambda outcome: outcome.name != self.chosen.get(episode.key)))
        episode = episode.but(outcomes=outcomes, fit=None)
        return episode.but(fit=self.best_fit(episode, episode.firm, episode.maybe)) if outcomes else episode

    def best_fit(self, episode: Episode, firm: Sequence[Seen], maybe: Sequence[Seen]) -> Fit:
        found = best_fit(episode.outcomes if firm or len(episode.outcomes) < 2 else episode.outcomes[:1], firm, maybe)
        if not firm or (found.is_settled and found.outcome.standing == "meant"):
            return found
        played = [seen.change for seen in sorted((*firm, *maybe), key=lambda seen: seen.when.at)]
        nearest = self.referee.game.as_played(episode.action, episode.dice, episode.decisions, played)
        return best_fit([*episode.outcomes, *map(self.referee.showable, nearest)], firm, maybe) if nearest else found

    def looked_over(self, episode: Episode) -> Episode:
        """At the end of a log: with the outcome that fits best, and the pieces that went along with a wrong move."""
        if episode.fit is None or episode.fit.is_settled or not episode.firm:
            return episode
        wanted = {atoms(e.change)[0][:3] for e in episode.fit.left if isinstance(e.change, Move) and episode.fit.wrong}
        loose = (seen for seen in self._loose(episode)[0] if seen.when.turn == episode.when.turn)
        maybe = (*episode.maybe, *(seen for seen in loose if atoms(seen.change)[0][:3] in wanted))
        return episode.but(maybe=maybe, fit=self.best_fit(episode, episode.firm, maybe))

    def follow(self, moment: Moment, current: int | None = None, *, holds_choices: bool = False) -> None:
        """`current` is the episode that has just been rolled. Only it takes payments as they come."""
        self._attend(moment)
        for said in moment.said:
            if isinstance(said.meaning, Choice) and (holds_choices or not self.offer(said)):
                self.unheard.append(said)
            elif isinstance(said.meaning, RollAgain | SpareDice):
                self._agree(said)
        for seen in moment.seen:
            self._give(seen, moment, current)
        for episode in list(self.episodes.values()) if moment.unseen or moment.lots else ():
            is_faulty = isinstance(episode.action, Illegal) or (episode.fit and episode.fit.wrong)
            if is_faulty and moment.when.turn > episode.last_roll.turn:
                continue  # A later log excuses no mistake that we could read.
            turned = (f"{name} in {place}" for place, name in moment.unseen if place in episode.action.places)
            unseen = (*episode.unseen, *turned, *(() if episode.fit else moment.lots))
            self.keep(episode.but(unseen=tuple(dict.fromkeys(unseen))))

    def offer(self, said: Said) -> bool:
        """A choice goes to the latest roll that it can be about."""
        assert isinstance(said.meaning, Choice)
        for episode in reversed(self.episodes.values()):
            if self.is_about(episode, said):
                self.keep(self.judged(episode.but(choices=(*episode.choices, said))))
                self.attention[episode.key] = max(self.attention[episode.key], Attention.UNSURE)
                return True
        return False

    def is_about(self, episode: Episode, said: Said) -> bool:
        choice, action = said.meaning, episode.action
        if not isinstance(choice, Choice) or not isinstance(action, Action):
            return False
        is_attacker = episode.player is None or said.when.player in (None, episode.player)
        game = self.referee.game
        if not choice.is_plain and episode.fit and game.refuse(action, episode.dice, [choice]):
            return False
        return (is_attacker or not choice.is_attackers) and game.concerns(action, choice)

    def collect_payments(self) -> None:
        """One made before the roll is taken only so as not to accuse a player, or charge more than they have."""
        for episode in [episode for episode in self.episodes.values() if episode.owed]:
            action, rolled = episode.action, episode.when
            assert isinstance(action, Action) and episode.fit
            is_needed = (
                episode.is_played_right or episode.setting.table.tracks.get(action.purse or "", 0) < episode.owed
            )
            offered = [
                seen
                for seen in payments(action, self.spare)
                if (seen.when.at > rolled.at or (is_needed and seen.when.turn == rolled.turn))
                and not is_for_other_business(self.referee.game, action, rolled, seen)
            ]
            if maybe := tuple(sorted(offered, key=lambda seen: seen.when.at < rolled.at)[: episode.owed]):
                maybe = episode.maybe + maybe
                self.keep(episode.but(maybe=maybe, fit=fit(episode.fit.outcome, episode.firm, maybe)))

    def _agree(self, said: Said) -> None:
        """What is said of the dice is about the latest roll."""
        for episode in [episode for episode in self.episodes.values() if episode.rolled][-1:]:
            if isinstance(said.meaning, SpareDice):
                self.keep(episode.but(notes=(*episode.notes, f'As agreed, spare dice do not count: "{said.text}".')))
            elif not (episode.again and episode.is_consent(episode.again)):
                self.keep(episode.but(again=said))

    def _attend(self, moment: Moment) -> None:
        if moment.said and any(isinstance(said.meaning, Business) for said in moment.said):
            self.turn_away(Attention.AWAY)
        elif moment.moves_scenery:
            self.turn_away(Attention.UNSURE)
        elif moment.is_remark or moment.has_talk:
            for key, episode in self.episodes.items():
                level, found = self.attention[key], episode.fit
                is_unfinished = found is not None and not (found.is_settled and found.outcome.standing != "provisional")
                if moment.is_remark and found and (is_unfinished or found.left):
                    level = Attention.CLOSE if is_unfinished else max(level, Attention.UNSURE)
                elif is_unfinished and moment.when.business is None:
                    level = max(level, Attention.UNSURE)
                self.attention[key] = level

    def _give(self, seen: Seen, moment: Moment, current: int | None) -> None:
        game = self.referee.game
        stakes = [
            (episode, game.stake(episode.action, seen.change))
            for episode in reversed(self.episodes.values())
            if isinstance(episode.action, Action) and self._may_take(episode, seen)
        ]
        at_stake = [(episode, stake) for episode, stake in stakes if stake]
        # What one result merely allows goes first to a result that needs it.
        for episode, stake in sorted(at_stake, key=lambda pair: _merely_allows(pair[0], seen)):
            if better := self._bettered(episode, seen, stake, current):
                self._claim(better, seen, stake)
                return
        for episode, stake in at_stake:
            if self._counts_against(episode, seen, stake, moment):
                firm = (*episode.firm, seen)
                found = self.best_fit(episode, firm, episode.maybe) if episode.fit else None
                self._claim(episode.but(firm=firm, fit=found), seen, stake)
                return
        self.spare.append(seen)
        self._move_on(seen, stakes)

    def _may_take(self, episode: Episode, seen: Seen) -> bool:
        """In a later log, other business neither mends nor finishes a result that was begun."""
        if seen.when.turn == episode.last_roll.turn or self.attention[episode.key] > Attention.AWAY:
            return True
        is_begun = episode.fit is None or episode.fit.is_started or not episode.fit.results_left
        return not is_begun and self.referee.game.stake(episode.action, seen.change) == "loss"

    def _bettered(self, episode: Episode, seen: Seen, stake: Stake, current: int | None) -> Episode | None:
        """The episode with this change, if that brings its result nearer."""
        action, old, is_firm = episode.action, episode.fit, stake in ("loss", "firm")
        assert isinstance(action, Action)
        if is_payment(action, seen) and (
            episode.key != current or is_for_other_business(self.referee.game, action, episode.when, seen)
        ):
            return None
        if old is None:  # Upkeep may be made while dice are due.
            is_upkeep = stake == "maybe" and episode.key == current and not isinstance(seen.change, Move)
            return episode.but(maybe=(*episode.maybe, seen)) if is_upkeep else None
        firm, maybe = ((*episode.firm, seen), episode.maybe) if is_firm else (episode.firm, (*episode.maybe, seen))
        for loose in self._loose(episode) if is_firm else [()]:
            trial = fit(old.outcome, firm, (*maybe, *loose))
            if seen not in trial.right or old.wrong:
                if not (is_firm or old.wrong or old.is_started):
                    return None
                trial = self.best_fit(episode, firm, (*maybe, *loose))
            if seen in trial.right and self._is_nearer(trial, old, episode.key):
                return episode.but(firm=firm, maybe=(*maybe, *(s for s in loose if s in trial.right)), fit=trial)
        return None

    def _loose(self, episode: Episode) -> list[tuple[Seen, ...]]:
        """Spare changes since the roll that may make sense together with a new one; and then none of them."""
        action = episode.action
        assert isinstance(action, Action)
        since = (s for s in self.spare if s.when.at >= episode.when.at and not is_payment(action, s))
        loose = tuple(s for s in since if self.referee.game.stake(action, s.change))
        return [loose, ()] if loose else [()]

    def _is_nearer(self, trial: Fit, old: Fit, key: int) -> bool:
        if trial.results_made > old.results_made and not (trial.pieces_made or old.wrong):
            return False  # A track's marker alone does not begin a result, but it counts once pieces follow.
        if old.is_settled and not trial.is_settled:
            return self.attention[key] == Attention.CLOSE and trial.progress > old.progress
        return trial.progress >= old.progress

    def _counts_against(self, episode: Episode, seen: Seen, stake: Stake, moment: Moment) -> bool:
        level, game = self.attention[episode.key], self.referee.game
        if episode.fit is None and (seen.when.is_gap or isinstance(seen.change, SetTrack)):
            return False  # Between two logs there may have been an overlay, with dice that we never see.
        if stake == "loss":
            is_open = game.loses_only_to_dice or not (episode.fit and episode.fit.is_settled)
            return level == Attention.CLOSE or (level == Attention.NEAR and is_open)
        is_own = seen.when.turn == episode.when.turn and seen.when.player in (None, episode.player or seen.when.player)
        # One point on a track, right before something else, may belong to that.
        is_anothers = seen.after is not None and len(moment.seen) == 1 and not game.stake(episode.action, seen.after)
        return stake == "firm" and level == Attention.CLOSE and is_own and not is_anothers

    def _claim(self, episode: Episode, seen: Seen, stake: Stake) -> None:
        """A word that seemed to name other business was only talk, if the result begins after it."""
        is_first = len(episode.firm) == 1 and seen.when.turn == episode.when.turn
        self.keep(episode)
        if stake in ("loss", "firm") and (is_first or not seen.when.business) and not isinstance(seen.change, SetTrack):
            self.attention[episode.key] = Attention.CLOSE

    def _move_on(self, seen: Seen, stakes: Sequence[tuple[Episode, Stake]]) -> None:
        """What a change that is nobody's says of the players' attention."""
        change = seen.change
        is_owed = any(e.owed and isinstance(e.action, Action) and is_payment(e.action, seen) for e, _ in stakes)
        for episode, stake in stakes:
            level = self.attention[episode.key]
            is_later = seen.when.turn > episode.last_roll.turn
            is_doubted = stake == "loss" or (
                stake == "firm" and isinstance(change, SetTrack) and level == Attention.CLOSE
            )
            if is_doubted and level > Attention.AWAY and not self.referee.game.loses_only_to_dice:
                self.suspect.append(seen)
            elif seen.when.is_gap:
                continue
            elif stake == "aside" or (is_later and isinstance(change, SetTrack) and change.by < 0 and not is_owed):
                self.attention[episode.key] = Attention.AWAY
            elif stake is None:
                self.attention[episode.key] = min(level, Attention.NEAR)
            if is_later and isinstance(change, Move) and change.unit.individual and is_harmed(episode, change.unit.key):
                overdue = episode.overdue or f"the {change.unit.name} has moved on"
                self.episodes[episode.key] = episode.but(overdue=overdue)


def _merely_allows(episode: Episode, seen: Seen) -> bool:
    return episode.fit is not None and any(effect.change == seen.change for effect in episode.fit.outcome.optional)


def is_harmed(episode: Episode, key: str) -> bool:
    """Whether a result on this unit is still to be made."""
    left = (effect.change for effect in episode.fit.left if effect.role == "result") if episode.fit else ()
    return any(not isinstance(change, SetTrack) and change.unit.key == key for change in left)
