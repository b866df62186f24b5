"""What single steps show: dice and draws that were taken back, and dice that were typed."""

from collections.abc import Iterator
from pathlib import Path

from bridge.events.steps import StepEvents
from bridge.mail.dice import told
from bridge.mail.tree import Node, Tree
from bridge.model.remarks import Finding, Remark
from bridge.text.words import listed


def distinct_steps(tree: Tree, line: list[Node]) -> list[Node]:
    """Every step that was played, dropped ones too, and none twice."""
    kept = set(line)
    dropped = [node for node in tree.root.onward() if node not in kept]
    if not (dropped or any(node.step.undone for node in line[1:])):
        return line[1:]
    standing = {node.step.key: node for node in (*line[1:], *dropped) if not node.step.undone}
    on_line = [node for node in line[1:] if not _is_stepped_back(node, standing.get(node.step.key))]
    known = {node.step.key for node in on_line}
    rest = (node for node in dropped if node.step.key not in known)
    return [*on_line, *(node for node in rest if not _is_stepped_back(node, standing.get(node.step.key)))]


def _is_stepped_back(node: Node, original: Node | None) -> bool:
    """Whether Undo only rewound the replay of an earlier log. After that log, it would be another step like it."""
    if not node.step.undone or original is None or original.file is node.file:
        return False
    return original.turn < node.turn and original not in node.earlier()


def remarks_on(path: Path, step: StepEvents) -> Iterator[Remark]:
    at = (path, step.index, step.number or None)
    player = step.player or "A player"
    if step.imitates_roll:
        yield Finding(f"{player} typed a line that looks like a roll; no dice button made it.", *at, "typed_roll")
    if step.typed_dice and not step.undone:
        yield Remark(f"{player} typed the dice {step.typed_dice}; only whoever rolled them can vouch for them.", *at)
    if not step.undone or step.is_undo:
        return
    if step.rolls:
        yield Finding(f"Undo took back {listed(told(step))}.", *at, "roll_undone")
    if step.lots:
        yield Remark(f"Undo took back a change of {listed(step.lots)}, which may have been by chance.", *at)
    if step.draw and step.draw.picked:
        yield Remark(f"Undo put a card back in the deck {step.draw.deck}, from which players may pick.", *at)
    elif step.draw:
        yield Finding(f"Undo took back a draw from the face-down deck {step.draw.deck}.", *at, "draw_undone")
