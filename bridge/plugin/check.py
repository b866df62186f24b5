"""What was checked, what was wrong and what was not checked, in the steps that have been played."""

from collections.abc import Sequence

from bridge.model.remarks import Finding, Remark
from bridge.plugin.rows import Rows, Style
from bridge.review.live import LiveReview
from bridge.show.summary import KINDS, headline
from bridge.text.words import counted

_LATEST = 6


def draw_headline(rows: Rows, review: LiveReview) -> None:
    """Findings come first, so that nobody plays on past one."""
    is_early = review.referee and not (
        review.findings or review.unchecked or any(r.is_confirmed for r in review.rulings)
    )
    style: Style = "bad" if review.findings else "doubt" if review.unchecked else "aside" if is_early else "good"
    rows.text("No findings so far." if is_early else headline(review), style)
    if review.is_replaying:
        rows.text(f"After step {review.played} of {review.total}. Each step is checked as you play it.", "aside")
    _list(rows, review, "Findings", review.findings, "bad")
    rows.texts(["A slip is the usual cause of a finding, so ask your opponent."] * bool(review.findings), "aside")


def draw(rows: Rows, review: LiveReview) -> None:
    lone = Remark("Whether this log starts where the last one ended: no earlier log of its game was found.")
    _list(
        rows, review, "Not checked", [*[lone] * bool(review.total and not review.follows), *review.unchecked], "doubt"
    )
    checked = [f"Its starting position, against {review.follows.name}"] if review.follows else []
    checked += [f"{counted(review.rolls, 'roll')}, for Undo and for imitation"] * bool(review.rolls)
    confirmed = [ruling for ruling in review.rulings if ruling.is_confirmed and ruling.outcome][-_LATEST:]
    checked += [f"{ruling.title}. {ruling.outcome.summary}" for ruling in confirmed if ruling.outcome]
    rows.texts(["Checked"] * bool(checked), "heading")
    rows.texts(f"✓ {line}" for line in checked)
    _list(rows, review, "Notes", review.notes, "aside")


def _list(rows: Rows, review: LiveReview, heading: str, remarks: Sequence[Remark], style: Style) -> None:
    if not remarks:
        return
    most = len(remarks) if style == "bad" else _LATEST
    rows.text(heading if len(remarks) <= most else f"{heading}: the last {most} of {len(remarks)}", "heading")
    for remark in remarks[-min(most, 10 * _LATEST) :]:
        where = remark.where if remark.path != review.log.path else f"Step {remark.step}" if remark.step else ""
        kind = KINDS.get(remark.kind, "") if isinstance(remark, Finding) else ""
        rows.text(": ".join(filter(None, (" · ".join(filter(None, (kind, where))), remark.message))), style)
