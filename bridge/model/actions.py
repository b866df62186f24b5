"""What players declare, what the rules make of it, and why."""

from typing import ClassVar, Literal, NamedTuple

from bridge.model.table import Change, Table, Unit, Value

Evidence = Literal["article", "rules", "second-hand", "unconfirmed", "house rule", "table"]
"""`table` is for what was read or declared rather than looked up."""
Dice = tuple[tuple[int, ...], ...]
"""The faces in each of an action's pools."""


class Reason(Value):
    rule: str
    amount: int | None = None
    evidence: Evidence = "table"
    text: str
    pool: str | None = None
    """The dice that its amount counts towards, where an action has several pools."""


class Declaration(Value):
    needs_dice: ClassVar[bool] = True
    tentative: bool = False
    """Guessed from so little that a misfit says nothing against the player."""

    def replaces(self, earlier: object) -> bool:
        """Whether it says the same thing anew, and is no further action."""
        raise NotImplementedError

    @property
    def opponents(self) -> object:
        """Who is attacked, where the action's title leaves that open."""
        return None


class Choice(Value):
    """What a player says after the roll."""

    is_plain: bool = True
    """False where it stands among words that we do not know, and may be mere talk."""

    @property
    def is_attackers(self) -> bool:
        return True


class Pool(Value):
    """The dice of one colour that one side rolls."""

    name: str
    colour: str | None = None
    count: int
    is_open: bool = False
    """Unknown terrain may add dice."""


class Action(Value):
    title: str
    side: str
    table: Table
    """As it was before anything of the action was done."""
    places: tuple[str, ...]
    """Where it comes from, if elsewhere, and last where it falls."""
    pools: tuple[Pool, ...] = ()
    facts: dict[str, int] = {}
    numbers: str = ""
    """Its facts in a few words."""
    actors: tuple[str, ...] = ()
    """The keys of the individual units that act."""
    purse: str | None = None
    """The track that pays its price."""
    price: int = 0
    reasons: tuple[Reason, ...] = ()
    notes: tuple[str, ...] = ()
    tips: tuple[str, ...] = ()
    """What else may be typed. Only the sender needs these."""
    begun: tuple[Change, ...] = ()
    """What the player had done of it before the roll."""
    bought: int = 0
    """The part of the price that improves the odds."""
    repeat: str | None = None
    """Why it is suspect that the same was done earlier in this log."""
    is_drawn: bool = False
    """A die may have been rolled to choose it."""
    assumptions: tuple[str, ...] = ()
    """What the table does not show, and is taken to be in order."""
    doubt: str | None = None
    """Why moves that do not fit need be no mistake."""
    stretch: str | None = None
    """What had to be stretched for the dice to fit. Moves that fit then confirm nothing."""
    readings: tuple[Declaration, ...] = ()
    """What else the player may legally have meant. They count only if the moves show it."""


class Illegal(Value):
    title: str
    reason: Reason
    places: tuple[str, ...] = ()
    is_unclear: bool = False
    """We could not tell which action was meant, so the title names none."""
    readings: tuple[Declaration, ...] = ()
    """The action is ambiguous, and these are what it may be."""
    fallbacks: tuple[Declaration, ...] = ()
    """What would be legal. One counts only if its upkeep was made."""
    is_choice: bool = False
    """The action stands, and only what was said after the roll is refused."""
    doubt: str | None = None
    """Why it may be legal after all."""
    is_absent: bool = False
    """A unit is not where it was said to be; it may have moved before or after."""


class Effect(Value):
    change: Change
    role: Literal["cost", "result", "upkeep"]
    why: Reason


class Outcome(Value):
    name: str
    """In the words that choose it."""
    summary: str
    hits: int = 0
    facts: dict[str, int] = {}
    reasons: tuple[Reason, ...] = ()
    effects: tuple[Effect, ...] = ()
    optional: tuple[Effect, ...] = ()
    """Further effects that some sources have, so that players may make them too."""
    notes: tuple[str, ...] = ()
    tips: tuple[str, ...] = ()
    standing: Literal["meant", "legal", "provisional", "doubtful"] = "meant"
    """`legal` is not what was said or the default. `provisional` is that, and may also be the way to what was.
    `doubtful` would be right if an unconfirmed value were otherwise."""
    chooser: Literal["attacker", "defender"] | None = None
    """Whose choice it is, if it is one to offer."""
    is_unsure: bool = False
    """Unconfirmed rule data decides it."""
    unchecked: tuple[str, ...] = ()
    """The action's assumptions that matter with these dice."""


class Pick(Value):
    """What a player has clicked on."""

    place: str
    units: tuple[Unit, ...] = ()
    """The individual ones there that are meant."""


class Offer(Value):
    """One way to choose after a roll."""

    topic: str
    line: str
    """The words that choose it."""
    chooser: Literal["attacker", "defender"]
    side: str | None
    is_taken: bool


class Recent(NamedTuple):
    """What happened shortly before a roll, and belongs to no earlier action."""

    changes: tuple[Change, ...] = ()
    """In this log and round."""
    latest: tuple[Change, ...] = ()
    """Those of them since the last roll, but for what was named as other business."""
    moves: tuple[Change, ...] = ()
    """Of individual units, in this log and the one before."""
    actions: tuple[Action, ...] = ()
    """In this log and round."""
