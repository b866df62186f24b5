"""A ruling as lines of VASSAL's chat, which the opponent reads too."""

from collections.abc import Callable, Iterable

from bridge.events.prefixes import OVERLAY, chat
from bridge.model.actions import Action, Effect
from bridge.referee.ruling import Ruling, described
from bridge.show.ruling import complaints, headline, result_line
from parsers.commands import Command


def told(ruling: Ruling, scrub: Callable[[str], str]) -> list[Command]:
    setup = [scrub(line) for line in (_modifiers(ruling), _caveats(ruling)) if line]
    return [*chat(OVERLAY, [scrub(_result(ruling))], is_bold=True), *chat(OVERLAY, setup)]


def moves_line(ruling: Ruling, effects: Iterable[Effect]) -> str:
    return "Correction: " * ruling.is_correction + "; ".join(described([effect.change for effect in effects]))


def _result(ruling: Ruling) -> str:
    return f"{headline(ruling)}. {result_line(ruling)}".removesuffix(". ").removesuffix(".") + "."


def _modifiers(ruling: Ruling) -> str:
    """Or the rule that is broken. How to put an unclear action is for the sender alone."""
    if not isinstance(ruling.action, Action):
        return "" if ruling.status == "ambiguous" else ruling.action.reason.text
    counted = (reason for reason in ruling.reasons if reason.amount)
    return "; ".join(f"{r.amount:+} {r.pool} ({r.text})" if r.pool else f"{r.amount:+} {r.text}" for r in counted)


def _caveats(ruling: Ruling) -> str:
    """What the opponent should weigh: a mistake, what was agreed or typed, a value that may be wrong."""
    if not isinstance(action := ruling.action, Action):
        return ""
    for_sender = {*action.tips, *action.assumptions, *(ruling.outcome.tips if ruling.outcome else ())}
    notes = (note for note in ruling.notes if note not in for_sender)
    chosen = [f"The attacker chooses: {ruling.outcome.name}."] if ruling.is_chosen and ruling.outcome else []
    told = (
        *complaints(ruling),
        *chosen,
        *notes,
        *ruling.unchecked,
        ruling.resting_on("unconfirmed", "house rule") or "",
    )
    return " ".join(dict.fromkeys(filter(None, told)))
