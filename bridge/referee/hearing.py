"""Goes through a timeline and finds its episodes, declared or not."""

from collections.abc import Mapping, Sequence
from functools import partial

from bridge.binding.binding import Binding
from bridge.model.actions import Action, Choice, Declaration, Illegal, NearMiss, Outcome, Reason, Recent
from bridge.model.game import AnyGame
from bridge.model.table import Change, Move, SetTrack, Table
from bridge.model.words import listing
from bridge.referee.dealing import Click, Dealer, clicks_in
from bridge.referee.episode import Episode
from bridge.referee.following import LOGS_TO_FINISH_IN, follow
from bridge.referee.timeline import Die, Moment, Said, Seen


class Hearing:
    def __init__(self, game: AnyGame, binding: Binding, moments: Sequence[Moment], chosen: Mapping[int, str]) -> None:
        self._chosen = chosen
        self._game, self._binding, self._moments = game, binding, moments
        self._starts = [at for at, moment in enumerate(moments) if moment.is_gap]
        self.episodes: list[Episode] = []
        self.stray: list[Click] = []
        """Rolls that belong to no action."""

    def hear(self) -> list[Episode]:
        for at, moment in enumerate(self._moments):
            for said in moment.said:
                if isinstance(said.meaning, Declaration) and said.owner is None:
                    self._declared(said, said.meaning)
            while clicks := clicks_in([moment]):
                self._undeclared(at, clicks[0])
        for episode in reversed(self.episodes):
            if episode.fit and isinstance(episode.action, Action):
                self._claim(episode, None)
                self._judge(episode, is_final=True)
                self._claim(episode, episode)
        self._near_misses()
        return sorted(self.episodes, key=lambda episode: episode.at)

    def _declared(self, said: Said, declaration: Declaration) -> None:
        said.owner = self
        clicks = self._clicks_for(said)
        first = clicks[0][0].at if clicks else self._end_of_log(said.at)
        rivals = [other for other in self._declarations(said.at, first + 1) if other is not said]
        if any(_is_same(other, declaration) for other in rivals):
            return
        if not clicks:
            episode = self._read(declaration, said, [], 0)
        else:
            episode = self._read(declaration, said, clicks, len(rivals))
            leading = [c for c in clicks if c[0].colour != "red" and not self._declarations(first + 1, c[0].at + 1)]
            is_enough = sum(len(c) if not self._game.vocabulary.dice else 1 for c in leading) > len(rivals)
            if isinstance(episode.action, Illegal) and not episode.action.readings and rivals and not is_enough:
                episode.pools, episode.at = [], said.at  # The player saw it, and declared something else.
            episode = self._amended(episode, clicks, len(rivals))
        self._keep(episode)

    def _amended(self, episode: Episode, clicks: list[Click], rivals: int) -> Episode:
        """A second declaration on the same subject, after the roll and before the moves, replaces the first."""
        if not episode.rolled or episode.declaration is None:
            return episode
        for said in reversed(self._declarations(episode.at + 1, self._end_of_log(episode.at) + 1)):
            is_played = any(
                s.at < said.at and not isinstance(s.change, SetTrack) for s in episode.seen if s.at > episode.at
            )
            has_own_dice = any(c[0] not in episode.rolled for c in self._clicks_for(said) if c[0].colour != "red")
            if _is_same(said, episode.declaration) and not has_own_dice and not (is_played and episode.is_played_right):
                assert isinstance(said.meaning, Declaration)
                said.owner = self
                amended = self._read(said.meaning, episode.said, clicks, rivals)
                old = episode.action
                offered = (self._read(r, None, clicks, rivals).action for r in old.readings if isinstance(old, Illegal))
                is_clarified = _gist(amended.action) in map(_gist, offered)
                amended.is_late = not is_clarified and _gist(amended.action) != _gist(old)
                amended.said = said if amended.is_late else episode.said
                return amended
        return episode

    def _undeclared(self, at: int, click: Click) -> None:
        """A roll with no declaration before it: one follows, or the moves point to one action, or it is not ours."""
        clicks = clicks_in(self._moments[at : self._end_of_window(at)])
        clicks = [c for c in clicks if c[0].click >= click[0].click]
        guessed = self._guess(at, clicks)
        episode = guessed
        is_alone = not any(
            c[0].at > at and c[0].colour == click[0].colour and len(c) == len(click) and not self._game.vocabulary.dice
            for c in clicks
            if not self._declarations(at, c[0].at + 1)
        )
        for said in self._declarations(at, self._end_of_log(at) + 1)[:1]:
            assert isinstance(said.meaning, Declaration)
            late = self._read(said.meaning, said, clicks, 0)
            has_own_dice = any(c[0] not in late.rolled for c in self._clicks_for(said) if c[0].colour != "red")
            is_parted = any(
                (m.is_aside and not m.player) or any(isinstance(s.change, Move) for s in m.seen)
                for m in self._moments[at : said.at]
            )
            is_other = guessed and guessed.is_played_right and _gist(guessed.action)[0] != _gist(late.action)[0]
            is_pointed = bool(late.fit and late.fit.is_started) or said.is_given
            if late.rolled and not has_own_dice and not is_other and (is_pointed or (is_alone and not is_parted)):
                said.owner = self
                # What the command line says later is no news if the table showed it before the roll.
                late.is_late = not (said.is_given and self._was_plain(late, clicks))
                episode = late
        if episode and episode.rolled:
            self._keep(episode)
        if click[0].owner is None:
            self.stray.append(click)
            for die in click:
                die.owner = self

    def _guess(self, at: int, clicks: list[Click]) -> Episode | None:
        before = [seen.change for seen in self._unowned(self._start_of_log(at), at)]
        own_log = self._moments[at + 1 : self._end_of_log(at) + 1]
        has_moves = False
        after: list[Change] = []
        for moment in own_log:
            if ((has_moves or not self._game.vocabulary.dice) and moment.dice) or self._declarations_in([moment]):
                break
            has_moves |= bool(moment.seen)
            after += [seen.change for seen in moment.seen if seen.owner is None]
        guesses = dict.fromkeys(self._game.guesses(self._tables(at)[0], before, after))
        readings = [self._read(guess, None, clicks, 0) for guess in guesses]
        fitting = [e for e in readings if e.fit and e.rolled]
        pointed = [e for e in fitting if e.fit and e.fit.pieces_made] or [
            e for e in fitting if e.fit and e.fit.is_started
        ]
        if pointed:
            best = max(pointed, key=_goodness)
            rivals = [
                e for e in pointed if _gist(e.action)[0] != _gist(best.action)[0] and _goodness(e) == _goodness(best)
            ]
            if not rivals or best.is_played_right:
                return best
            fitting = [best, *rivals]
        firsts = list({_gist(e.action)[0]: e for e in reversed(fitting)}.values())[::-1]
        if len(firsts) > 1 and not any(e.fit and e.fit.results_left for e in firsts):
            return None
        if len(firsts) > 1:
            choices = listing([f'"{e.declaration}"' for e in firsts[:6]], "or")
            reason = Reason(
                rule="declaration", text=f"This roll was not declared, and fits more than one action. Say {choices}"
            )
            readings_ = tuple(e.declaration for e in firsts if e.declaration)
            return Episode(
                None, None, at, Illegal(title="An undeclared roll", reason=reason, readings=readings_), firsts[0].pools
            )
        return next(iter(firsts), None)

    def _was_plain(self, late: Episode, clicks: list[Click]) -> bool:
        """Whether what was paid and rolled left the declaration nothing to choose."""
        if not isinstance(late.action, Action) or late.fit is None:
            return False
        table = self._tables(late.at)[0]
        before = [seen.change for seen in self._unowned(self._start_of_log(late.at), late.at)]
        others = [*self._game.guesses(table, before, [])] or [*self._game.options(table)]
        fitting = {_gist(e.action) for other in others if (e := self._read(other, None, clicks, 0)).fit and e.rolled}
        return fitting == {_gist(late.action)}

    def _read(self, declaration: Declaration, said: Said | None, clicks: list[Click], rivals: int) -> Episode:
        """The usual reading of a declaration; another only if the moves fit it and not the usual one."""
        at = clicks[0][0].at if clicks else self._end_of_log(said.at if said else 0) + 1
        tables = self._tables(at)
        attempt = partial(self._attempt, said=said, at=at, clicks=clicks, rivals=rivals)
        usual = attempt(declaration, tables[0])
        if isinstance(usual.action, Illegal) and usual.action.is_absent and said:
            # The unit may have moved off after the declaration, or in after the roll.
            end = next(
                (n for n in range(at + 1, self._end_of_log(said.at) + 1) if self._declarations_in([self._moments[n]])),
                self._end_of_log(said.at) + 1,
            )
            for moment in (self._moments[said.at], *(m for m in self._moments[at:end] if m.seen)):
                if isinstance((other := attempt(declaration, moment.table)).action, Action):
                    return other
        if usual.fit and (not usual.fit.is_started or usual.fit.is_settled):
            return usual
        for reading, table in (
            *((r, tables[0]) for r in usual.action.readings),
            *((declaration, t) for t in tables[1:]),
        ):
            other = attempt(reading, table)
            is_vain = (
                other.fit is not None
                and other.fit.is_settled
                and isinstance(usual.action, Illegal)
                and not other.fit.left
            )
            if other.is_played_right or is_vain:
                other.notes += (
                    [f'The moves fit "{reading}", so it is read that way.'] if reading is not declaration else []
                )
                return other
        return usual

    def _attempt(
        self, declaration: Declaration, table: Table, *, said: Said | None, at: int, clicks: list[Click], rivals: int
    ) -> Episode:
        start = self._start_of_log(at - 1)
        unowned = self._unowned(start, at)
        earlier = self._unowned(self._start_of_log(max(0, start - 1)), at)
        recent = Recent(
            changes=tuple(seen.change for seen in unowned),
            moves=tuple(s.change for s in earlier if isinstance(s.change, Move) and s.change.unit.individual),
            actions=tuple(
                e.action for e in self.episodes[-8:] if e.at >= start and e.rolled and isinstance(e.action, Action)
            ),
        )
        action = self._game.action(table, declaration, recent)
        episode = Episode(declaration, said, at, action)
        if isinstance(action, Illegal):
            episode.pools = [self._spoilt(clicks, rivals)]
        else:
            episode.pools = Dealer(self._moments, clicks, rivals).deal(action.pools)
            if episode.rolled and any(
                len(dice) != pool.count or pool.is_open for pool, dice in zip(action.pools, episode.pools, strict=True)
            ):
                episode.action = self._recounted(episode, action, table, recent)
        if not episode.rolled:
            episode.at = said.at if said else at
        if isinstance(episode.action, Action):
            episode.choices = self._choices(episode)
            episode.early = self._early(episode, episode.action, unowned)
            self._judge(episode, is_final=False)
        return episode

    def _recounted(self, episode: Episode, action: Action, table: Table, recent: Recent) -> Action | Illegal:
        """A pool that is short may just be unfinished, while nothing else has happened since."""
        following = self._moments[episode.last_roll + 1 : self._end_of_window(episode.last_roll)]
        is_over = any(self._game.stake(action, seen.change) == "firm" for moment in following for seen in moment.seen)
        last = max(n for n, dice in enumerate(episode.pools) if dice)
        is_short = len(episode.pools[last]) < action.pools[last].count
        dice = episode.dice
        counted = self._game.action(table, episode.declaration, recent, dice)
        is_one_click = len({die.click for die in episode.pools[last]}) == 1 and len(episode.pools[last]) > 1
        if is_short and not is_over and (isinstance(counted, Illegal) or not is_one_click or _is_stretched(counted)):
            counted = self._game.action(table, episode.declaration, recent, (*dice[:last], (), *dice[last + 1 :]))
        if isinstance(counted, Action):
            episode.pools = [*episode.pools, *[[] for _ in counted.pools]][: len(counted.pools)]
        result: Action | Illegal = counted
        return result

    def _spoilt(self, clicks: list[Click], rivals: int) -> list[Die]:
        """The dice of an illegal action: with no pools to go by, those that follow one another."""
        if not clicks or not self._game.vocabulary.dice:
            return [die for click in clicks[:1] for die in click[:1]]
        dice = list(clicks[0])
        for click in clicks[1:]:
            if self._declarations(dice[-1].at + 1, click[0].at + 1) or (rivals and click[0].colour != "red"):
                break
            if self._moments[click[0].at].leg > self._moments[dice[-1].at].leg and click[0].colour != "red":
                break
            dice += click
        return dice

    def _judge(self, episode: Episode, *, is_final: bool) -> None:
        action = episode.action
        assert isinstance(action, Action)
        dice, decisions = episode.dice, episode.decisions

        def outcomes(played: Sequence[Change]) -> list[Outcome]:
            found = [self._showable(outcome) for outcome in self._game.outcomes(action, dice, decisions, played)]
            return sorted(found, key=lambda outcome: outcome.name != self._chosen.get(episode.key))

        episode.outcomes = outcomes([])
        if not episode.outcomes:
            later = self._unowned(
                episode.at, self._end_of_window(episode.at) if episode.rolled else self._end_of_log(episode.at) + 1
            )
            episode.is_played_early = any(
                self._game.stake(action, seen.change) == "firm" and not isinstance(seen.change, SetTrack)
                for seen in later
            )
            return
        episode.fit = follow(self._game, self._moments, episode, action, outcomes, is_final=is_final)
        if self._may_have_paid_earlier(episode):
            episode.early += self._payments(
                episode,
                [s for s in self._unowned(self._start_of_log(episode.at), episode.at) if s not in episode.early],
            )
            episode.fit = follow(self._game, self._moments, episode, action, outcomes, is_final=is_final)
        refusal = self._game.refuse(action, dice, decisions)
        if refusal and not episode.is_played_right and not is_final:
            episode.action, episode.fit = refusal, None

    def _showable(self, outcome: Outcome) -> Outcome:
        lost = [effect for effect in outcome.effects if not self._binding.can_show(effect.change)]
        if not lost:
            return outcome
        notes = tuple(f"The module has no piece for this, so keep it in mind: {effect.change}." for effect in lost)
        return outcome.but(effects=tuple(e for e in outcome.effects if e not in lost), notes=outcome.notes + notes)

    def _early(self, episode: Episode, action: Action, unowned: list[Seen]) -> list[Seen]:
        """What the game took as begun, and payments that can only be for this."""
        begun = [next(seen for seen in reversed(unowned) if seen.change is change) for change in action.begun]
        payments = self._payments(episode, unowned)
        cost = action.facts.get("cost", 0)
        since = episode.said.at if episode.said and episode.said.at < episode.at else episode.at
        sure = [seen for seen in payments if seen.at > since]
        before = [seen for seen in payments if seen.at <= since]
        for at in dict.fromkeys(seen.at for seen in reversed(before)):
            tail = [seen for seen in before if seen.at >= at]
            step = [seen for seen in tail if seen.at == at]
            between = self._moments[at:since]
            is_shared = any(seen.owner for seen in self._moments[at].seen)
            is_adjacent = all(s in payments or s in begun or s.owner for moment in between for s in moment.seen)
            if cost in (len(tail), len(tail) + len(sure)) or is_shared or (is_adjacent and len(tail) >= cost):
                return [*begun, *sure, *tail]
            if len(step) == cost:
                return [*begun, *sure, *step]
        return [*begun, *sure]

    def _payments(self, episode: Episode, unowned: list[Seen]) -> list[Seen]:
        action = episode.action
        assert isinstance(action, Action)
        falls = (seen for seen in unowned if isinstance(seen.change, SetTrack) and seen.change.by < 0)
        return [seen for seen in falls if isinstance(seen.change, SetTrack) and seen.change.track == action.purse]

    def _may_have_paid_earlier(self, episode: Episode) -> bool:
        """Any payment in the log will do before we accuse a player, or take more than they have."""
        assert episode.fit is not None
        owed = next((e.change for e in episode.fit.left if e.role == "cost" and isinstance(e.change, SetTrack)), None)
        if owed is None:
            return False
        table = self._tables(episode.at)[0]
        return (episode.fit.is_started and episode.fit.is_settled) or table.tracks.get(owed.track, 0) + owed.by < 0

    def _choices(self, episode: Episode) -> list[Said]:
        """A choice goes to the latest roll; before any roll, to the declaration."""
        start = min(episode.said.at, episode.at) if episode.said else episode.at
        own = episode.rolled
        found: list[Said] = []
        for at in range(start, self._end_of_window(episode.last_roll)):
            moment = self._moments[at]
            if at > episode.at and any(die not in own and die.colour != "red" for die in moment.dice):
                break
            is_next = at > episode.at and any(s.owner is None for s in self._declarations_in([moment]))
            if is_next and (
                found
                or moment.leg > self._moments[episode.at].leg
                or any(m.seen for m in self._moments[episode.at : at])
            ):
                break
            found += [said for said in moment.said if isinstance(said.meaning, Choice) and said.owner is None]
        return found

    def _tables(self, at: int) -> list[Table]:
        """The table just before a moment, with the results of earlier actions that are made later, or not yet.

        Where an earlier action was played but left unfinished, the table without the rest follows.
        """
        table = self._moments[at - 1].table
        start = self._start_of_log(at - 1)
        recent = [e for e in self.episodes if e.fit and e.at >= self._start_of_log(max(0, start - 1))]
        tables = []
        for with_rest in (True, False):
            changes: list[Change] = []
            for episode in recent:
                assert episode.fit is not None
                changes += [seen.change for seen in episode.seen if seen.at >= at]
                is_untouched = not episode.fit.is_started and episode.fit.results_left
                if episode.at >= start and (with_rest or is_untouched):
                    changes += [effect.change for effect in episode.fit.left]
            tables.append(changes)
        return [table.after(changes) for changes in (tables if tables[0] != tables[1] else tables[:1])]

    def _clicks_for(self, said: Said) -> list[Click]:
        """Typed dice never override a button. In a later log, only the same player's roll can open the action."""
        clicks = clicks_in(self._moments[said.at : self._end_of_window(said.at)])
        clicks = [click for click in clicks if click[0].at > said.at or click[0].is_typed]
        if not clicks:
            return []
        first = self._moments[clicks[0][0].at]
        if first.leg > self._moments[said.at].leg:
            is_another = first.player and first.player != self._moments[said.at].player
            if is_another or self._declarations(self._end_of_log(said.at) + 1, clicks[0][0].at + 1):
                return []
        waiting = len(self._declarations(said.at, clicks[0][0].at + 1)) + (said.owner is not None)
        stretch = [
            c
            for c in clicks
            if not self._declarations(clicks[0][0].at + 1, c[0].at + 1) and self._moments[c[0].at].leg == first.leg
        ]
        pressed = [click for click in stretch if not click[0].is_typed and click[0].colour != "red"]
        overridden = [click for click in stretch if click[0].is_typed and pressed and click[0].at < pressed[0][0].at]
        return [click for click in clicks if len(pressed) < waiting or click not in overridden]

    def _keep(self, episode: Episode) -> None:
        self.episodes.append(episode)
        for die in episode.rolled:
            die.owner = episode
        for choice in episode.choices:
            choice.owner = episode
        self._claim(episode, episode)

    def _claim(self, episode: Episode, owner: Episode | None) -> None:
        for seen in episode.seen:
            seen.owner = owner

    def _near_misses(self) -> None:
        """A slip of the keys matters unless the player put it right, or the roll was understood anyway."""
        for moment in self._moments:
            for said in moment.said:
                if isinstance(said.meaning, NearMiss):
                    end = self._end_of_log(said.at)
                    is_mended = any(
                        said.at < episode.at <= end or (episode.said and said.at < episode.said.at <= end)
                        for episode in self.episodes
                        if episode.declaration
                    )
                    has_roll = any(said.at < click[0].at <= end for click in self.stray)
                    if not is_mended and (said.meaning.is_typo or has_roll):
                        reason = Reason(
                            rule="declaration", text=f'"{said.text}" was not understood: {said.meaning.hint}'
                        )
                        self.episodes.append(
                            Episode(None, said, said.at, Illegal(title="Not understood", reason=reason))
                        )

    def _declarations(self, start: int, end: int) -> list[Said]:
        return [said for said in self._declarations_in(self._moments[start:end]) if said.owner is None]

    def _declarations_in(self, moments: Sequence[Moment]) -> list[Said]:
        return [said for moment in moments for said in moment.said if isinstance(said.meaning, Declaration)]

    def _unowned(self, start: int, end: int) -> list[Seen]:
        return [seen for moment in self._moments[start:end] for seen in moment.seen if seen.owner is None]

    def _start_of_log(self, at: int) -> int:
        return self._starts[self._moments[at].leg]

    def _end_of_log(self, at: int, later: int = 0) -> int:
        leg = self._moments[at].leg + 1 + later
        return (self._starts[leg] if leg < len(self._starts) else len(self._moments)) - 1

    def _end_of_window(self, at: int) -> int:
        return self._end_of_log(at, LOGS_TO_FINISH_IN) + 1


def _is_same(said: Said, declaration: Declaration) -> bool:
    return isinstance(said.meaning, Declaration) and said.meaning.subject == declaration.subject


def _is_stretched(action: Action) -> bool:
    return any(reason.rule == "dice.as_rolled" for reason in action.reasons)


def _gist(action: Action | Illegal) -> tuple[str, object]:
    return action.title, (*action.facts.items(), action.places) if isinstance(action, Action) else action.reason.text


def _goodness(episode: Episode) -> tuple[bool, int, int]:
    assert episode.fit is not None
    return episode.fit.is_settled, episode.fit.progress, -sum(effect.role != "result" for effect in episode.fit.left)
