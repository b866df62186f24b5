"""Tries one declaration against the record: its table, its dice, its choices, and what was made of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bridge.binding.binding import Binding
from bridge.model.actions import Action, Choice, Declaration, Illegal, Outcome, Recent
from bridge.model.game import AnyGame
from bridge.model.table import Change, Move, SetState, SetTrack, Table
from bridge.referee.dealing import Dealer
from bridge.referee.episode import Episode, faces
from bridge.referee.fit import atoms
from bridge.referee.following import Look, follow
from bridge.referee.moments import Said
from bridge.referee.payments import is_for_placing, payments, prepaid
from bridge.referee.record import Click, Record

_REMEMBERED = 100


@dataclass(frozen=True, slots=True)
class Throw:
    """The dice that an action may draw on."""

    clicks: Sequence[Click]
    rivals: int = 0
    """The later declarations that were waiting too when the first click fell."""


@dataclass(slots=True)
class Trier:
    game: AnyGame
    binding: Binding
    record: Record
    earlier: list[Episode]
    chosen: Mapping[int, str]
    """By an episode's key: the alternative that stands in for its default."""

    def episode(self, declaration: Declaration, said: Said | None, throw: Throw) -> Episode:
        """The usual reading of a declaration; another only if the moves fit that and not the usual one."""
        record = self.record
        at = throw.clicks[0][0].at if throw.clicks else record.end_of_log(said.at if said else 0)
        if said and throw.clicks and throw.clicks[0][0].is_typed and not throw.rivals and said.at < at:
            # Dice from elsewhere may be typed in only after their result was made.
            early = self._attempt(declaration, self.tables(said.at + 1)[0], said, said.at + 1, throw)
            if early.fit and any(seen.at < at for seen in early.seen if seen.at > said.at) and early.fit.pieces_made:
                return early
        tables = self.tables(at)
        usual = self._attempt(declaration, tables[0], said, at, throw)
        if isinstance(usual.action, Illegal) and usual.action.is_absent and said:
            # The unit may have moved off after the declaration, or in after the roll.
            end = min(
                [
                    record.end_of_log(said.at),
                    *(other.at for other, _ in record.declarations(at, record.end_of_log(said.at))),
                ]
            )
            for moment in (record.moments[said.at], *(moment for moment in record.moments[at:end] if moment.seen)):
                if isinstance((other := self._attempt(declaration, moment.table, said, at, throw)).action, Action):
                    return other
        if not usual.rolled or usual.is_complete:
            return usual
        if usual.fit and not usual.fit.is_started:
            # With no result to go by, only what was paid can show that fewer rode.
            is_short = usual.owed and isinstance(usual.action, Action) and payments(usual.action, usual.seen)
            others = (
                self._attempt(reading, tables[0], said, at, throw) for reading in usual.action.readings if is_short
            )
            return next((e for e in others if e.fit and all(effect.role != "cost" for effect in e.fit.left)), usual)
        fallbacks = usual.action.fallbacks if isinstance(usual.action, Illegal) else ()
        readings = [
            *((reading, tables[0]) for reading in usual.action.readings),
            *((declaration, table) for table in tables[1:]),
            *((reading, tables[0]) for reading in fallbacks),
        ]
        for reading, table in readings:
            other = self._attempt(reading, table, said, at, throw)
            is_all_made = other.fit is not None and not other.fit.left and other.fit.is_settled and bool(other.seen)
            is_better = other.is_complete or not usual.is_played_right
            if is_all_made or (other.is_played_right and is_better and reading not in fallbacks):
                other.notes += [] if reading is declaration else [f'The moves fit "{reading}", so it is read that way.']
                return other
        return usual

    def tables(self, at: int) -> list[Table]:
        """The table just before a moment, with the results of earlier actions that are made later, or not yet.

        Where the players went on without finishing an earlier action, the table as they had it follows.
        """
        start, horizon = self.record.start_of_log(at - 1), self.record.start_of_log(at - 1, 1)
        due: list[Change] = []
        real: list[Change] = []
        for episode in self.earlier[-_REMEMBERED:]:
            if episode.fit and horizon <= episode.at < at:
                later = [seen.change for seen in episode.seen if seen.at >= at]
                left = [effect.change for effect in episode.fit.left] if episode.at >= start else []
                due += later + left
                is_untouched = episode.fit.results_left and not episode.fit.is_started
                changes = later + (
                    left
                    if is_untouched
                    else [e.change for e in episode.fit.left if e.role == "upkeep" and e.change in left]
                )
                # After a word, a new round may have begun, and with it the end of fatigue.
                has_talk = any(moment.is_banter for moment in self.record.moments[episode.at : at])
                upkeep = {atom for e in episode.fit.outcome.effects if e.role == "upkeep" for atom in atoms(e.change)}
                real += [c for c in changes if not (has_talk and isinstance(c, SetState) and atoms(c)[0] in upkeep)]
        return [self.record.moments[at - 1].table.after(changes) for changes in ([due] if due == real else [due, real])]

    def judge(self, episode: Episode, action: Action, look: Look) -> None:
        record, dice, decisions = self.record, episode.dice, episode.decisions

        def outcomes(played: Sequence[Change]) -> list[Outcome]:
            found = map(self._showable, self.game.outcomes(action, dice, decisions, played))
            return sorted(found, key=lambda outcome: outcome.name != self.chosen.get(episode.key))

        episode.outcomes, episode.is_chosen = outcomes([]), episode.key in self.chosen
        if not episode.outcomes:
            end = record.end_of_window(episode.at) if episode.rolled else record.end_of_log(episode.at)
            episode.is_played_early = self._has_results(action, episode.at, end)
            return
        episode.fit = follow(self.game, record, episode, action, outcomes, look)
        owed = episode.owed
        if owed and (episode.is_played_right or self.tables(episode.at)[0].tracks.get(action.purse or "", 0) < owed):
            # Any payment in the log will do before we accuse a player, or take more than they have.
            others = payments(action, record.changes(record.start_of_log(episode.at), episode.at))
            others = [
                s for s in others if not (is_for_placing(record, action, s) and record.moments[s.at - 1].is_aside)
            ]
            episode.early += [seen for seen in others if seen not in episode.early]
            episode.fit = follow(self.game, record, episode, action, outcomes, look)
        if look == "first" and not episode.fit.is_started and (refusal := self.game.refuse(action, dice, decisions)):
            episode.action, episode.fit = refusal, None

    def _attempt(self, declaration: Declaration, table: Table, said: Said | None, at: int, throw: Throw) -> Episode:
        record = self.record
        start = record.start_of_log(min(said.at, at - 1) if said else at - 1)
        unclaimed = record.changes(start, at)
        older = (seen.change for seen in record.changes(record.start_of_log(at - 1, 1), at))
        recent = Recent(
            changes=tuple(seen.change for seen in unclaimed),
            moves=tuple(change for change in older if isinstance(change, Move) and change.unit.individual),
            actions=tuple(
                e.action for e in self.earlier[-8:] if e.at >= start and e.rolled and isinstance(e.action, Action)
            ),
        )
        action = self.game.action(table, declaration, recent)
        episode, usual = Episode(declaration, said, at, action), action
        dealer = Dealer(record, throw.clicks, throw.rivals)
        if isinstance(action, Illegal):
            episode.pools = [dealer.spoilt(has_colours=bool(self.game.vocabulary.dice))]
        else:
            episode.pools = dealer.deal(
                action.pools, lambda dealt: bool(self.game.outcomes(usual, faces(dealt), [], []))
            )
            if episode.rolled and any(
                len(dice) != pool.count for pool, dice in zip(action.pools, episode.pools, strict=True)
            ):
                self._recount(episode, action, table, recent)
        if said and not episode.rolled:
            episode.at = said.at
        if isinstance(action := episode.action, Action):
            begun = [next(seen for seen in reversed(unclaimed) if seen.change is change) for change in action.begun]
            episode.early = [*begun, *prepaid(record, action, unclaimed, begun, min(said.at, at) if said else at)]
            episode.choices = self.choices(episode, action)
            self.judge(episode, action, "first")
        return episode

    def _recount(self, episode: Episode, action: Action, table: Table, recent: Recent) -> None:
        """Other dice than the usual were rolled. The last pool may just be unfinished, if nothing was made of it."""
        last = max(index for index, dice in enumerate(episode.pools) if dice)
        pool, dice = episode.pools[last], episode.dice
        counted = self.game.action(table, episode.declaration, recent, dice)
        is_legal = isinstance(counted, Action) and all(reason.rule != "dice.as_rolled" for reason in counted.reasons)
        is_whole = is_legal and len(pool) > 1 and pool[0].click == pool[-1].click
        is_played = self._has_results(action, episode.last_roll, self.record.end_of_window(episode.last_roll))
        if len(pool) < action.pools[last].count and not (is_whole or is_played):
            counted = self.game.action(table, episode.declaration, recent, (*dice[:last], (), *dice[last + 1 :]))
        episode.action = counted
        if isinstance(counted, Action):
            episode.pools = [*episode.pools, *([] for _ in counted.pools)][: len(counted.pools)]

    def _has_results(self, action: Action, start: int, end: int) -> bool:
        end = min([end, *(said.at for said, _ in self.record.declarations(start + 1, end))])
        # Between two logs there may have been an overlay, with dice that we never see.
        changes = (seen.change for seen in self.record.changes(start, end) if not self.record.moments[seen.at].is_gap)
        return any(
            not isinstance(change, SetTrack) and self.game.stake(action, change) in ("loss", "firm")
            for change in changes
        )

    def choices(self, episode: Episode, action: Action, *, leftovers: bool = False) -> list[Said]:
        """A choice goes to the latest roll that it can be about; before any roll, to the declaration."""
        record, own = self.record, episode.rolled
        player = record.player_of(episode.key, episode.at)
        found: list[Said] = []
        for at in range(min(episode.key, episode.at), record.end_of_window(episode.last_roll)):
            moment = record.moments[at]
            is_next = any(die not in own and die.colour != "red" for die in moment.dice)
            is_done = found or not record.is_same_log(episode.at, at) or record.changes(episode.at, at)
            if at > episode.at and (is_next or (is_done and record.declarations(at, at + 1))) and not leftovers:
                break
            is_attacker = player is None or moment.player in (None, player)
            for said in moment.said:
                if isinstance(choice := said.meaning, Choice) and said.owner is None:
                    found += (
                        [said]
                        if (is_attacker or not choice.is_attackers) and self.game.concerns(action, choice)
                        else []
                    )
        return found

    def _showable(self, outcome: Outcome) -> Outcome:
        lost = [effect for effect in outcome.effects if not self.binding.can_show(effect.change)]
        if not lost:
            return outcome
        notes = tuple(f"The module has no piece for this, so keep it in mind: {effect.change}." for effect in lost)
        return outcome.but(effects=tuple(e for e in outcome.effects if e not in lost), notes=outcome.notes + notes)
