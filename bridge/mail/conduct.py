"""What single steps show: dice and draws that were taken back, and dice that were typed."""

from collections.abc import Iterator

from bridge.mail.dice import told
from bridge.mail.findings import Finding, Remark, listed
from bridge.mail.tree import Node, Tree


def distinct_steps(tree: Tree, line: list[Node]) -> list[Node]:
    """Every step that was played, dropped ones too, and none twice."""
    kept = set(line)
    dropped = [node for node in tree.root.onward() if node not in kept]
    standing = {node.deed.key: node for node in (*line[1:], *dropped) if not node.deed.undone}
    on_line = [node for node in line[1:] if not _is_stepped_back(node, standing.get(node.deed.key))]
    known = {node.deed.key for node in on_line}
    rest = (node for node in dropped if node.deed.key not in known)
    return [*on_line, *(node for node in rest if not _is_stepped_back(node, standing.get(node.deed.key)))]


def _is_stepped_back(node: Node, original: Node | None) -> bool:
    """Whether Undo only rewound the replay of an earlier log. After that log, it would be another step like it."""
    if not node.deed.undone or original is None or original.file is node.file:
        return False
    return original.turn < node.turn and original not in node.earlier()


def remarks_on(node: Node) -> Iterator[Remark]:
    deed = node.deed
    at = (node.file.path, deed.index, deed.number or None)
    player = deed.player or "A player"
    if deed.imitates_roll:
        yield Finding(f"{player} typed a line that looks like a roll; no dice button made it.", *at, "typed_roll")
    if deed.joins_logs and deed.changes:
        yield Remark("This step joins two logs and changes the position; only the logs themselves show why.", *at)
    if deed.typed_dice and not deed.undone:
        yield Remark(f"{player} typed the dice {deed.typed_dice}; only whoever rolled them can vouch for them.", *at)
    if not deed.undone or deed.is_undo:
        return
    if deed.rolls:
        yield Finding(f"Undo took back {listed(told(deed))}.", *at, "roll_undone")
    if deed.draw and deed.draw.picked:
        yield Remark(f"Undo put a card back in the deck {deed.draw.deck}, from which players may pick.", *at)
    elif deed.draw:
        yield Finding(f"Undo took back a draw from the face-down deck {deed.draw.deck}.", *at, "draw_undone")
