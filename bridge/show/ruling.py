"""A ruling in words and as JSON. The terminal, the page and the overlay all tell it from here."""

from typing import Any, NamedTuple

from bridge.model.actions import Action, Illegal, Outcome, Reason
from bridge.model.game import percent
from bridge.referee.ruling import Ruling, described
from bridge.review.resolution import Resolution
from bridge.text.words import counted, listing

VERDICTS = {
    "agrees": "The moves agree with the rules.",
    "differs": "The moves differ from the rules.",
    "pending": "The result is not on the table yet.",
    "cannot_tell": "Whether this was played right cannot be told.",
}


class Remarks(NamedTuple):
    setup: list[str]
    result: list[str]
    verdict: list[str]


def headline(ruling: Ruling) -> str:
    action = ruling.action
    if isinstance(action, Illegal):
        if action.is_unclear:
            return action.title
        refusal = "not checked" if _is_doubted_refusal(ruling) else "not allowed"
        return f"{action.title}: {'unclear' if ruling.status == 'ambiguous' else refusal}"
    return f"{action.title}: {action.numbers}".removesuffix(": ")


def _is_doubted_refusal(ruling: Ruling) -> bool:
    """It was rolled, and only a guess or an unconfirmed value speaks against it."""
    is_refused = isinstance(ruling.action, Illegal) and ruling.status == "illegal" and not ruling.action.is_choice
    return is_refused and ruling.rolled is not None and ruling.verdict == "cannot_tell"


def reason_line(reason: Reason) -> str:
    amount = "" if reason.amount is None else f"{reason.amount:+} {reason.pool or ''}".strip()
    return f"{amount}  {reason.text}".strip()


def odds_line(ruling: Ruling) -> str:
    chances = ", ".join(f"{value}: {percent(chance)}" for value, chance in ruling.odds.items())
    return f"Odds of {ruling.game.odds_of}: {chances}"


def dice_due(ruling: Ruling, lead: str = "Waiting for ") -> str:
    dice = [
        counted(n, "die", "dice") if not p.colour else counted(n, f"{p.name} die", f"{p.name} dice")
        for p, n in ruling.missing_dice
    ]
    return lead + listing(dice or ["dice"])


def result_line(ruling: Ruling) -> str:
    return ruling.outcome.summary if ruling.outcome else dice_due(ruling) if ruling.status == "needs_dice" else ""


def complaints(ruling: Ruling) -> list[str]:
    """The findings, less a refusal, which the reasons tell."""
    return [message for kind, message in ruling.findings if kind != "illegal_action"]


def notes(ruling: Ruling) -> list[str]:
    choice = []
    if ruling.is_chosen and ruling.outcome:
        choice = [f'This takes the choice "{ruling.outcome.name}".']
    elif offered := [f'"{outcome.name}"' for outcome in ruling.alternatives if outcome.chooser == "attacker"]:
        choice = [
            f"The choice was not said, so this is the default. The attacker may also say {listing(offered, 'or')}."
        ]
    is_news = isinstance(ruling.action, Action) or (_is_doubted_refusal(ruling) and not ruling.notes)
    return [
        *dict.fromkeys((*ruling.notes, *(ruling.unchecked if is_news else ()))),
        *ruling.remedies,
        *choice,
        *filter(None, [ruling.doubts]),
    ]


def remarks(ruling: Ruling) -> Remarks:
    setup = [headline(ruling), *map(reason_line, ruling.reasons), *([odds_line(ruling)] if ruling.odds else [])]
    result = [*filter(None, [result_line(ruling)]), *(ruling.right if ruling.outcome else ())]
    return Remarks(setup, result, [VERDICTS[ruling.verdict], *complaints(ruling), *notes(ruling)])


def as_json(ruling: Ruling) -> dict[str, Any]:
    action, outcome = ruling.action, ruling.outcome
    facts = {} if isinstance(action, Illegal) else action.facts | (outcome.facts if outcome else {})
    return {
        "status": ruling.status,
        "title": ruling.title,
        "declaration": ruling.declaration,
        "file": ruling.when.path.name,
        "step": ruling.when.step,
        "verdict": ruling.verdict,
        "facts": facts,
        "reasons": [dict(vars(reason)) for reason in ruling.reasons],
        "dice": [list(pool) for pool in ruling.dice],
        "result": outcome.summary if outcome else None,
        "effects": [{"role": e.role, "text": str(e.change), "why": dict(vars(e.why))} for e in ruling.to_do],
        "alternatives": [_alternative(alternative) for alternative in ruling.alternatives],
        "odds": [{"value": value, "chance": str(chance)} for value, chance in ruling.odds.items()],
        "notes": [*complaints(ruling), *notes(ruling)],
    }


def resolution_json(resolution: Resolution) -> dict[str, Any]:
    actions, settled = (list(map(as_json, rulings)) for rulings in (resolution.pending, resolution.settled))
    told: dict[str, Any] = resolution.review.secrets.scrub_all(
        {"actions": actions, "settled": settled, "notes": resolution.notes}
    )
    for (index, name), path in resolution.alternative_overlays.items():
        names = [outcome.name for outcome in resolution.pending[index].alternatives]
        told["actions"][index]["alternatives"][names.index(name)]["overlay"] = str(path)
    return told | {"overlay": resolution.overlay and str(resolution.overlay)}


def _alternative(outcome: Outcome) -> dict[str, Any]:
    effects = described([effect.change for effect in outcome.effects if effect.role == "result"])
    return {"name": outcome.name, "chooser": outcome.chooser, "effects": effects, "overlay": None}
