"""Weighs the clues about one piece."""

from bridge.binding.dictionary import Dictionary, Meaning
from bridge.binding.numbers import number_in
from bridge.binding.pieces.clues import Clues
from bridge.binding.pieces.faces import figure_in
from bridge.binding.pieces.identity import SCENERY, UNKNOWN, Identity
from bridge.binding.pieces.make_up import MakeUp
from bridge.text.words import fold


def recognise(clues: Clues, dictionary: Dictionary) -> Identity:
    identity = _Recognition(clues, dictionary).identity()
    is_counter = identity.role == "unit" and not dictionary.vocabulary.kinds[identity.kind].individual
    if is_counter and clues.amount and clues.amount.now != 1:
        return identity._replace(amount=clues.amount.now, is_sure=bool(clues.given))
    is_hunch = any(switch.shown and switch.shown.text in dictionary.hunches for switch in clues.switches)
    return _guessed(identity) if is_hunch else identity


class _Recognition:
    def __init__(self, clues: Clues, dictionary: Dictionary) -> None:
        self.clues, self.say = clues, dictionary
        self.kinds = dictionary.vocabulary.kinds
        self.make_up = MakeUp(clues, dictionary.vocabulary)
        self.slots = self.make_up.slots
        fixed = [*clues.given, *clues.names, *clues.ties]
        shown = [switch.shown for switch in clues.switches if switch.shown]
        self.faces = [face for face in shown if not (len(self.slots) > 1 and face.get("figure"))]
        # "Neutral" or "Target" on one layer does not make scenery of a piece that is named otherwise.
        is_named = any(clue.is_decisive and not clue.get("scenery") for clue in (*fixed[:1], *self.faces))
        telling = (face for face in self.faces if face.is_given or not (is_named and face.get("scenery")))
        telling = (face for face in telling if not any(_repeats(face, name) for name in clues.names[:1]))
        # A layer that never changes is only a picture, and says less than the piece's own name.
        pictures = [switch.shown for switch in clues.switches if len(switch.faces) == 1 and not switch.can_be_off]
        first = sorted([*telling, *clues.names[:1]], key=lambda clue: clue in pictures and not clue.is_given)
        # A profile's word for a piece does not stop its layer from turning it into another kind.
        kinds = {kind for clue in clues.given for kind in clue.all("kind")}
        turned = [
            s.shown for s in clues.switches if s.shown and s.shown.get("kind") and kinds and kinds < s.values("kind")
        ]
        self.order = [*turned, *clues.given, *first, *(clue for clue in fixed if clue not in first)]
        """The most telling first."""
        # A red star on a white cell says nothing of its side: only a choice of sides, or a whole back, comes first.
        turnable = (switch for switch in clues.switches if switch.shown and switch.shown not in pictures)
        chosen = (s.shown for s in turnable if s.shown and (len(s.values("side")) > 1 or s.shown.get("kind")))
        sided = (*chosen, *clues.given, *fixed, *shown, *clues.around)
        self.sides = [side for clue in sided for side in clue.all("side")]
        self.marks = frozenset(mark for face in shown for mark in self._marks_in(face))

    def identity(self) -> Identity:
        given = self.clues.given
        tally = next((s.shown for s in self.clues.switches if s.is_tally and s.values("track")), None)
        if self.clues.is_card and not given:
            return self._track(tally) if tally else SCENERY
        if not given and self._is_another_unit():
            return UNKNOWN
        if self.clues.keeps and not (given or self.slots) and (marker := self._marker()):
            return marker
        if len(self.slots) > 1 and not any(clue.get("scenery") for clue in given):
            kind = self.say.vocabulary.squad
            return Identity(
                "unit", kind, self._side(kind), self.marks, self.make_up.by_slots(), is_sure=self.make_up.is_all_shown
            )
        lead = self._lead()
        identity = self._by(lead) if lead else None
        if lead is None or identity is None or self._is_doubtful(lead, identity):
            return self._unnamed()
        is_named_tile = identity.role == "tile" and self._is_its_own(lead)  # Tiles often bear a serial, as `ov5 Woods`.
        is_sure = given or lead.is_given or is_named_tile or (lead.is_exact and not self._is_gainsaid(lead))
        return identity if is_sure else _guessed(identity)

    def _is_its_own(self, clue: Meaning) -> bool:
        """Its name, its image or a face that it shows."""
        return clue in (*self.faces, *self.clues.names[:2])

    def _is_gainsaid(self, lead: Meaning) -> bool:
        """What should say more has a word that we do not know: its name, or a layer that tells what it is."""
        telling = (s.shown for s in self.clues.switches if any(map(s.values, ("side", "kind", "figure"))))
        before = self.order[: self.order.index(lead)]
        return any(clue and clue.leftover and clue in before for clue in (*telling, *self.clues.names[:1]))

    def _is_another_unit(self) -> bool:
        """Its own name says so, whatever it is built from: a Panther, or a Bedford Truck."""
        name = next((name for name in self.clues.names if name.is_decisive or name.leftover), None)
        if name is None or self.clues.is_fixed or name.get("scenery"):
            return False
        says_more = name.leftover or (name.get("number") not in (None, "1") and not name.is_image)
        return bool(name.get("stranger") or (says_more and self._is_general(name)))

    def _is_general(self, name: Meaning) -> bool:
        """It names a vehicle only by a word that others share, as Truck or Panzer."""
        general = {fold(word) for word in self.say.vocabulary.general}
        kinds = [token for token in name.tokens if self._is_vehicle(token.get("kind") or "")]
        return bool(kinds) and all(fold(token.text) in general for token in kinds)

    def _marker(self) -> Identity | None:
        """Whatever it looks like, it marks a track of ours, or counts something else."""
        named = (clue for clue in (*self.clues.names, *self.clues.keeps) if clue.get("track"))
        if lead := next(named, None):
            self.sides = [*lead.all("side"), *self.sides, *(s for kept in self.clues.keeps for s in kept.all("side"))]
            return self._track(lead)
        name = next(iter(self.clues.names), None)
        if name is None or name.get("scenery") or name.get("place") or self.clues.is_fixed:
            return SCENERY
        return None if name.is_exact and (name.get("kind") or name.get("figure")) else UNKNOWN

    def _lead(self) -> Meaning | None:
        """The clue that says what it is. A mark on a layer leads only where there is no piece under it."""
        leads = [clue for clue in self.order if clue.is_decisive or clue.get("mark")]
        # A picture or a face such as `Red Pawn` says less than a name that is a side's, or than any other clue.
        telling = [clue for clue in leads if clue in self.clues.names[:1] or not _is_a_shape(clue)]
        lead = next(iter(telling if any(map(_is_a_bare_side, self.clues.names[:1])) else telling or leads), None)
        if lead is None or lead.is_decisive or lead not in self.faces:
            return lead
        marked = [switch for switch in self.clues.switches if switch.values("mark")]
        can_be_bare = all(switch.can_be_off or not all(face.get("mark") for face in switch.faces) for switch in marked)
        bodies = self.order if can_be_bare else [*self.faces, *self.clues.names]
        if body := next((clue for clue in bodies if clue.get("kind") or clue.get("figure")), None):
            return body
        # A Panther that is marked fatigued is no fatigue token.
        names = (name for name in self.clues.names[:1] if can_be_bare and not name.get("mark"))
        is_named = any(name.leftover or name.get("side") or name.get("stranger") for name in names)
        return None if is_named or (can_be_bare and self.clues.pool) else lead

    def _by(self, lead: Meaning) -> Identity | None:
        kinds = lead.all("kind")
        if lead.get("stranger"):
            return UNKNOWN
        if lead.get("card") or (lead.get("scenery") and not lead.is_faint):
            return SCENERY
        if _is_a_shape(lead):
            return SCENERY._replace(is_sure=self.clues.is_fixed)
        if lead.get("track"):
            return self._track(lead)
        is_plain = lead.leftover < 2 or (kinds and lead.get("side")) or (lead.get("terrain") and _is_a_tile(lead))
        if not is_plain or (lead.get("place") and not kinds):
            return None
        # "Squad Disrupted" is a token, where there is no squad to see.
        if kinds and not (lead.get("mark") and self.kinds[kinds[0]].has_figures and not (self.sides or self.slots)):
            return self._unit(lead)
        if terrain := lead.all("terrain"):
            return Identity("tile", marks=frozenset(terrain))
        if not lead.get("mark") and (figures := figure_in(lead)):
            return self._figure(figures[0], lead)
        return self._token(lead) if lead.get("mark") or self.marks else None

    def _is_doubtful(self, lead: Meaning, identity: Identity) -> bool:
        if lead.is_given or identity.role == "tile" or identity.value is not None:
            return False
        if identity.role == "scenery" and not self._is_its_own(lead):
            # What we pass over in silence must be plain scenery. The prototype `Pawn` may be that of every cell.
            is_plain = lead.is_exact and not lead.is_faint
            return not is_plain or any(name.leftover and not name.is_image for name in self.clues.names[:1])
        if lead not in self.clues.names and lead in self.clues.ties and self._is_a_stranger(lead, identity):
            return True
        # A word too many may make it another thing altogether, as in "Train Station".
        is_sideless = identity.role == "unit" and identity.side is None and bool(self.kinds[identity.kind].sides)
        ends_strangely = not lead.tokens[-1].terms and identity.side is None
        return bool(lead.leftover) and (self.clues.is_fixed or is_sideless or ends_strangely)

    def _is_a_stranger(self, tie: Meaning, identity: Identity) -> bool:
        """A "Sniper" in the list of Infantry is no regular, nor is all that uses the prototype "Base" a base."""
        name = next((name for name in self.clues.names[:1] if name.leftover), None)
        if name is None or identity.role not in ("unit", "figure"):
            return False
        if identity.role == "figure" or self._is_vehicle(identity.kind):
            is_own = tie.text in self.clues.own and tie.is_exact and not self._is_general(tie)
            return not is_own and (tie.text in self.clues.widespread or not name.is_image)
        return tie.text in self.clues.widespread and not self.kinds[identity.kind].is_default

    def _track(self, lead: Meaning) -> Identity:
        switches = [switch for switch in self.clues.switches if len(switch.faces) > 2 or switch.values("track")]
        numbers = (number_in(switch.shown.text) for switch in switches if switch.shown and switch.trait is not None)
        sided = [self.say.vocabulary.tracks[name].side or "" for name in lead.all("track")]
        track = self.say.track(lead, self.sides or self._by_initial(sided))
        value = next((found.value for found in numbers if found), None)
        return Identity("track", track, value=value) if track else SCENERY

    def _figure(self, figure: str, lead: Meaning) -> Identity:
        squad = self.say.vocabulary.squad
        amount, has_conditions = self.clues.amount, any(switch.values("mark") for switch in self.clues.switches)
        is_one_sort = len({*lead.all("figure"), *self.make_up.by_slots()}) == 1
        if amount and is_one_sort and not (amount.is_strength or has_conditions):
            return Identity(
                "figure", figure, self._side(squad), is_sure=lead.is_given or amount.now == 1, amount=amount.now
            )
        if any(slot.counts for slot in self.slots):
            return Identity("unit", squad, self._side(squad), self.marks, self.make_up.by_slots())
        if (figures := self.make_up.by_name(lead)) or amount:
            return Identity("unit", squad, self._side(squad), self.marks, figures, is_sure=lead.is_given)
        if any(s.is_blank and s.is_back and s.shown and s.shown.text for s in self.clues.switches):
            # What is left of a crew after a hit is the likeliest thing to be on its back.
            vocabulary = self.say.vocabulary
            left = vocabulary.plain_figure if figure in vocabulary.wide_figures else None
            return Identity("figure", left or figure, self._side(squad), is_sure=False)
        return Identity("figure", figure, self._side(squad))

    def _token(self, lead: Meaning) -> Identity:
        """Of `Pinned/Disrupted`, the image may tell which side is up."""
        single = (clue.all("mark") for clue in (lead, *self.order) if len(clue.all("mark")) == 1)
        is_shown = len(self.marks) == 1 or any(len(switch.faces) > 1 for switch in self.clues.switches)
        marks = (self.marks if is_shown else None) or frozenset(next(single, lead.all("mark")[:1]))
        usual = self._usual(lead.all("side")) if _is_a_bare_side(lead) else None
        if usual and not self.kinds[usual.kind].individual:  # A cell's token has no side, so `Red Active` is a cell.
            return usual._replace(marks=marks, is_sure=any(clue.get("kind") == usual.kind for clue in self.order))
        return Identity("token", side=lead.get("side"), marks=marks)

    def _unit(self, lead: Meaning) -> Identity | None:
        plain = [token.get("kind") or "" for token in lead.tokens if [t.category for t in token.terms] == ["kind"]]
        # "Red Guard Commander" is a Commander, and "Terror Disc" no administration.
        plain.sort(key=lambda name: (self.kinds[name].is_default, self.kinds[name].has_box))
        named = [*plain, *lead.all("kind")]
        name, side = next(((name, side) for name in named if (side := self._side(name))), (named[0], None))
        if name != named[0] and self.kinds[name].has_box and not self.kinds[named[0]].has_box:
            name, side = named[0], None
        kind = self.kinds[name]
        if side is None and (kind.is_default or (not plain and len({*named}) > 1)):
            return self._usual(self.sides)
        if side is None and kind.has_box and self.sides:
            return UNKNOWN  # A disc of the Moderates is no Reds administration.
        if side is None and kind.sides and (len(kind.sides) == 1 or kind.individual):
            side = kind.sides[0]
        own = next((clue.all("mark") for clue in self.order if clue.get("kind") and clue.get("mark")), [])
        figures = self.make_up.by_slots() if kind.has_figures and self.slots else None
        if kind.has_figures and not self.slots and ((made_up := self.make_up.by_name(lead)) or self.clues.amount):
            return Identity("unit", name, side, self.marks | {*own}, made_up, is_sure=lead.is_given)
        return Identity("unit", name, side, self.marks | {*own}, figures, is_sure=self.make_up.is_all_shown)

    def _unnamed(self) -> Identity:
        """No name says what it is. What is neither placed nor moved is scenery; a bare side means its usual piece."""
        clues = self.clues
        if any(map(_is_a_tile, clues.names[:1])) and self.say.vocabulary.terrain:
            return UNKNOWN
        is_furniture = clues.is_fixed and not clues.is_placed
        if is_furniture or not clues.is_visible or any(clue.get("place") for clue in self.order[:2]):
            return SCENERY
        if clues.is_fixed:
            return UNKNOWN
        names = [clue for clue in self.order if not clue.get("mark") or clue.get("side")]
        if any(map(_is_a_bare_side, names[:1])):
            return self._usual(self.sides[:1]) or UNKNOWN
        return (clues.pool and self._usual(clues.pool.all("side"))) or UNKNOWN

    def _usual(self, sides: list[str]) -> Identity | None:
        usual = ((name, side) for side in sides for name, k in self.kinds.items() if k.is_default and side in k.sides)
        return next((Identity("unit", name, side, self.marks, is_sure=False) for name, side in usual), None)

    def _side(self, name: str) -> str | None:
        kind = self.kinds[name]
        allowed = list(self.say.vocabulary.sides if kind.has_figures else kind.sides)
        return next((side for side in self.sides or self._by_initial(allowed) if side in allowed), None)

    def _by_initial(self, sides: list[str]) -> list[str]:
        """`Cell (R)` or `W Terror`. In an image's name, a lone letter more often tells a version."""
        names = [clue for clue in (*self.faces, *self.clues.names) if not clue.is_image]
        letters = [token.text for clue in names for token in clue.tokens if len(token.text) <= 2]
        known = self.say.vocabulary.sides
        spellings = [(side, side) for side in sides if side]
        spellings += [(name, side) for side in sides if side for name in known[side][:1]]
        return [side for letter in letters for word, side in spellings if word.lower().startswith(letter)][:1]

    def _marks_in(self, face: Meaning) -> list[str]:
        """`Pinned & Fatigued` is both; `Pinned/Disrupted` is the name of a token's two sides."""
        return face.all("mark")[: 1 if "/" in face.text else None]

    def _is_vehicle(self, name: str) -> bool:
        return name in self.kinds and self.kinds[name].individual and not self.kinds[name].has_figures


def _repeats(face: Meaning, name: Meaning) -> bool:
    """The image `panzer-iv noFade.png` adds only noise to the name Panzer IV."""
    return face.is_image and face.leftover > 1 and name.is_exact and face.all("kind") == name.all("kind") != []


def _is_a_shape(name: Meaning) -> bool:
    """Faint scenery yields to any word that says more, as in "Woods Road"."""
    return name.is_faint and not any(map(name.get, ("kind", "figure", "terrain", "track")))


def _is_a_bare_side(name: Meaning) -> bool:
    """As "Germans" or "Red Unit" is, but not "Red Marker"."""
    return len(name.all("side")) == 1 and not name.leftover and {"marker", "capability"}.isdisjoint(name.all("filler"))


def _is_a_tile(name: Meaning) -> bool:
    return not {"tile", "overlay"}.isdisjoint(name.all("filler"))


def _guessed(identity: Identity) -> Identity:
    return identity if identity.role in ("scenery", "unknown") else identity._replace(is_sure=False)
