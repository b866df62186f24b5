"""How much of a game was checked, in one line; and the whole review as JSON."""

from typing import Any

from bridge.mail.dice import Dice
from bridge.model.remarks import Remark
from bridge.review.review import RULES_UNKNOWN, Review
from bridge.review.tally import luck, tally
from bridge.show.ruling import as_json
from bridge.text.words import counted

KINDS = {
    "position_changed": "Position changed",
    "deck_reordered": "Deck reordered",
    "roll_undone": "Roll undone",
    "draw_undone": "Draw undone",
    "typed_roll": "Typed roll",
    "declared_after_roll": "Declared after the roll",
    "fork": "Two continuations",
    "wrong_result": "Wrong result",
    "illegal_action": "Against the rules",
    "unreadable": "Unreadable",
}


def headline(review: Review) -> str:
    """`Consistent` stands alone only where nothing is left unchecked."""
    count = tally(review)
    findings = counted(count.findings, "finding") if count.findings else "no findings"
    if review.referee is None:
        return f"{findings if count.findings else 'Consistent: no findings'} in the logs. {RULES_UNKNOWN}"
    parts = [
        f"{count.confirmed} of {counted(count.combats, 'combat')} confirmed" if count.combats else "no combats",
        count.pending and f"{count.pending} pending",
        findings,
        count.unchecked and f"{count.unchecked} not checked",
    ]
    line = ", ".join(part for part in parts if part)
    return f"{line[0].upper()}{line[1:]}." if count.findings or count.unchecked else f"Consistent: {line}."


def review_json(review: Review) -> dict[str, Any]:
    return review.secrets.scrub_all(
        {
            "order": [path.name for path in review.survey.order],
            "findings": [{"kind": f.kind, **_place(f), "message": f.message} for f in review.findings],
            "unchecked": [{**_place(entry), "reason": entry.message} for entry in review.unchecked],
            "notes": [*map(str, review.notes), *review.survey.untested],
            "actions": [
                as_json(r) | {"player": r.player, "played": [*r.played], "right": r.right} for r in review.rulings
            ],
            "dice": list(map(_dice, review.survey.dice)),
            "luck": [one._asdict() for one in luck(review)],
        }
    )


def _place(remark: Remark) -> dict[str, object]:
    return {"file": remark.path.name if remark.path else None, "step": remark.step}


def _dice(dice: Dice) -> dict[str, object]:
    return {
        "player": dice.player,
        "sides": dice.sides,
        "counts": list(dice.counts),
        "average": round(dice.average, 3),
        "chance": None if dice.small_sample else dice.chance,
        "small_sample": dice.small_sample,
    }
