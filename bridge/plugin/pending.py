"""The actions that wait for dice or for their moves: Roll, the choices, and the one press."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bridge.binding.moves.hand import Deed, Press
from bridge.events.prefixes import OVERLAY, chat
from bridge.model.actions import Action, Offer
from bridge.plugin.dice import presses
from bridge.plugin.rows import Rows, Seat
from bridge.plugin.wire import Line
from bridge.referee.ruling import Ruling, described
from bridge.review.live import LiveReview
from bridge.review.mover import Mover
from bridge.show.chat import moves_line, told
from bridge.show.ruling import complaints, dice_due, headline
from parsers import Position
from parsers.chat import inert
from parsers.commands import AddPiece, ChangePiece, Chat, MovePiece, RemovePiece, SetProperty

_ID_GAP = 1000
"""VASSAL also holds emptied stacks, which no save shows, under the ids next to their pieces'."""


def draw(rows: Rows, review: LiveReview, seat: Seat) -> None:
    for ruling in review.pending:
        if not isinstance(ruling.action, Action):
            rows.text(headline(ruling), "title")
            rows.text(ruling.action.reason.text, "bad")
            continue
        rows.text(ruling.title, "title")
        rows.text(ruling.action.numbers, "strong")
        rows.modifiers(ruling)
        if ruling.outcome:
            _result(rows, review, seat, ruling)
        else:
            rows.odds(ruling)
        rows.texts(dict.fromkeys((*ruling.unchecked, *ruling.remedies, *ruling.action.assumptions)), "doubt")
        rows.texts(filter(None, [ruling.doubts]), "aside")
    if free := [ruling for ruling in review.pending if not review.is_held(ruling)]:
        _apply(rows, review, [ruling for ruling in free if ruling.status == "resolved"])
        _roll(rows, review, [ruling for ruling in free if ruling.status == "needs_dice"])
    elif review.pending:
        rows.text("The log goes on, so press Step Forward.", "aside")


def _result(rows: Rows, review: LiveReview, seat: Seat, ruling: Ruling) -> None:
    assert ruling.outcome
    rows.text("Result", "heading")
    rows.text(ruling.outcome.summary, "good")
    if ruling.is_correction and not review.is_held(ruling):
        listed = {finding.message for finding in review.findings}
        rows.texts((text for text in complaints(ruling) if text not in listed), "bad")
        rows.text("To put it right", "heading")
    rows.texts(f"• {line}" for line in described([effect.change for effect in ruling.to_do]) or ["Nothing to move"])
    offers = () if ruling.choices is None else ruling.game.offers(ruling.action, ruling.dice, ruling.choices, seat.side)
    for topic, group in groupby(offers, key=lambda offer: offer.topic):
        ways = list(group)
        is_own = _is_own(ways[0], ruling, seat)
        rows.text(f"{topic}: {'your' if is_own else f'the {ways[0].chooser}’s'} choice", "heading")
        for way in ways:
            deeds: list[Line] = [("say", inert(way.line))] * (is_own and not review.is_held(ruling))
            rows.choice(way.line, deeds, is_picked=way.is_taken)


def _is_own(offer: Offer, ruling: Ruling, seat: Seat) -> bool:
    """A player who has joined no side plays both."""
    is_attacker = ruling.player in (None, seat.name)
    return is_attacker if offer.chooser == "attacker" else not is_attacker or seat.side in (None, offer.side)


def _roll(rows: Rows, review: LiveReview, waiting: Sequence[Ruling]) -> None:
    """Dice go to declarations in order, so only the first that waits can be rolled."""
    assert review.binding
    for ruling in waiting[:1]:
        assert isinstance(ruling.action, Action)
        found = [presses(review.binding, ruling.action.side, pool, count) for pool, count in ruling.missing_dice]
        if all(found):
            rows.button("roll", f"Roll {dice_due(ruling, '')}", [press for each in found for press in each or ()])
        else:
            rows.text(dice_due(ruling) + ". No button of the module rolls just those, so roll by hand.", "doubt")


def _apply(rows: Rows, review: LiveReview, resolved: Sequence[Ruling]) -> None:
    if not resolved:
        return
    position, scrub = review.reader.position, review.secrets.scrub
    highest = max((int(key) for key in (*position.pieces, *position.stacks) if key.isdecimal()), default=0)
    mover, deeds = Mover(review, position.copy(), highest + _ID_GAP), list[Deed]()
    for ruling in resolved:
        made = len(mover.hand.deeds)
        moves, left = mover.make(ruling)
        rows.texts(left, "doubt")
        if moves or not ruling.is_told:
            lines = [moves_line(ruling, [effect for effect, _ in moves])] * bool(moves) + left
            deeds += [*told(ruling, scrub), *chat(OVERLAY, map(scrub, lines)), *mover.hand.deeds[made:]]
    if deeds:
        label = "Make the moves" if mover.hand.deeds else "Tell the result"
        rows.button("apply", label, [*_expected(deeds, position), *map(_line, deeds)])


def _expected(deeds: Sequence[Deed], position: Position) -> Iterator[Line]:
    """The shell does nothing unless each piece is where we think."""
    for key in dict.fromkeys(getattr(deed, "id", "") for deed in deeds):
        if piece := position.pieces.get(key):
            yield "expect", key, piece.map or "", *piece.point


def _line(deed: Deed) -> Line:
    match deed:
        case Press():
            return "key", deed.id, deed.key
        case MovePiece(old=old, new=new):
            return "move", deed.id, old.map or "", old.x, old.y, new.map or "", new.x, new.y
        case ChangePiece():
            return "change", deed.id, deed.old or "", deed.new
        case AddPiece():
            return "add", deed.id, deed.type, deed.state
        case RemovePiece():
            return "remove", deed.id
        case SetProperty():
            return "property", deed.container, deed.name, deed.value
        case Chat():
            return "chat", deed.text
    raise TypeError(f"{type(deed).__name__} is no move")
