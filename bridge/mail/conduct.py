"""What single steps show: dice and draws that were taken back, and dice that were typed."""

from collections.abc import Iterator

from bridge.mail.dice import told
from bridge.mail.findings import Finding, Remark, listed
from bridge.mail.tree import Node, Tree


def distinct_steps(tree: Tree, line: list[Node]) -> list[Node]:
    """Every step that was played, dropped ones too, and none twice."""
    on_line = {(node.deed.identity, node.deed.reaches) for node in line[1:]}
    kept = set(line)
    others = (node for node in tree.root.onward() if node not in kept)
    return [*line[1:], *(node for node in others if (node.deed.identity, node.deed.reaches) not in on_line)]


def remarks_on_steps(tree: Tree, nodes: list[Node]) -> Iterator[Remark]:
    standing = {(n.deed.identity, n.deed.reaches): n for n in tree.root.onward() if n.parent and not n.deed.undone}
    for node in nodes:
        deed = node.deed
        at = (node.file.path, deed.index, deed.number or None)
        player = deed.player or "A player"
        if deed.imitates_roll:
            yield Finding(f"{player} typed a line that looks like a roll; no dice button made it.", *at, "typed_roll")
        if deed.joins_logs and deed.changes:
            yield Remark("This step joins two logs and changes the position; only the logs themselves show why.", *at)
        if deed.typed_dice and not deed.undone:
            yield Remark(f"{player} typed the dice {deed.typed_dice}; check them where they were rolled.", *at)
        if not (deed.undone and (deed.rolls or deed.draw)) or deed.is_undo:
            continue
        first = standing.get((deed.identity, deed.reaches))
        if first and first.file is not node.file and first.turn < node.turn and first not in node.earlier():
            continue  # Someone stepped back while they replayed that log.
        if deed.rolls:
            yield Finding(f"Undo took back {listed(told(deed))}.", *at, "roll_undone")
        if deed.draw and deed.draw.picked:
            yield Remark(f"Undo put a card back in the deck {deed.draw.deck}, from which players may pick.", *at)
        elif deed.draw:
            yield Finding(f"Undo took back a draw from the face-down deck {deed.draw.deck}.", *at, "draw_undone")
