"""Where the tree branches: which way the game went, and whether the other way is ordinary play or a fork."""

from collections import Counter
from collections.abc import Iterable
from functools import reduce
from itertools import groupby, takewhile
from typing import NamedTuple

from bridge.mail.dice import told
from bridge.mail.tree import Node, Tree
from bridge.model.remarks import Finding, Remark
from bridge.text.words import listed


class _Branch:
    """One way on from a node, as it differs from another way."""

    def __init__(self, first: Node, rival: Node) -> None:
        self.first = first
        self.shared: list[Node] = []
        """Steps that the rival's log has too: a player may talk between the steps that they replay."""
        self.own: list[Node] = []
        theirs = Counter(step.identity for step in rival.file.played[rival.count - 1 :])
        nodes = sorted(first.onward(), key=lambda node: node.turn)
        for node in nodes:
            if node.file is first.file and theirs[node.step.identity] > 0:
                theirs[node.step.identity] -= 1
                self.shared.append(node)
            else:
                self.own.append(node)
        self.matters = any(node.step.matters for node in self.own)
        self.player = _player(self.own)
        self.turn = list(takewhile(lambda node: node.step.player in (None, self.player), self.own))
        """Until another player acts."""
        played = {node.file for node in nodes if not node.step.advised}
        self.weight = len(played | {file for node in nodes for file in node.ends if not file.played})
        """How many files show that the players went this way. An overlay alone does not."""


class _Parting(NamedTuple):
    kept: Node
    remark: Remark | None


def main_line(tree: Tree) -> tuple[list[Node], list[Remark]]:
    """The nodes that the game went through, from the root, and what there is to say of the others."""
    line, remarks = [tree.root], []
    while ways := line[-1].next.values():
        kept = reduce(lambda one, other: _judge(one, other).kept, ways)
        remarks += [remark for other in ways if other is not kept and (remark := _judge(kept, other).remark)]
        line.append(kept)
    return line, remarks


def _judge(*firsts: Node) -> _Parting:
    one, other = sorted(firsts, key=lambda node: node.turn)
    early, late = _Branch(one, other), _Branch(other, one)
    if not (early.matters and late.matters):
        return _Parting(max(early, late, key=lambda branch: (branch.matters, branch.weight)).first, None)
    if one.step.advised or other.step.advised:
        return _fork(early, late) if _rolls_twice(early, late) else _alternative(early, late)
    if not (early.shared or one.count > 1 or other.count > 1):
        return _fork(early, late)
    # Two computers' clocks cannot say who interrupted whom, but the steps before can.
    on_turn = _player([*early.shared, *(node for node in one.earlier() if node.parent)])
    taking_over, dropped = (early, late) if on_turn == late.player != early.player else (late, early)
    player = taking_over.player
    if player and any(node.step.player == player and node.step.matters for node in dropped.own):
        return _fork(early, late)
    message = f"{player or 'A player'} interrupts here, which drops {_steps(dropped.own)}."
    return _Parting(taking_over.first, Remark(message, taking_over.first.file.path))


def _rolls_twice(early: _Branch, late: _Branch) -> bool:
    same_player = len({early.player, late.player} - {None}) < 2
    return same_player and all(any(node.step.has_dice for node in branch.turn) for branch in (early, late))


def _alternative(*branches: _Branch) -> _Parting:
    """An overlay only suggests; the players may take another, or make the moves themselves."""
    kept, left = sorted(branches, key=lambda branch: (-branch.weight, branch.first.step.advised))
    message = f"The check follows {kept.first.file.path.name}, and leaves out {_steps(left.own)}."
    return _Parting(kept.first, Remark(message, left.first.file.path))


def _fork(early: _Branch, late: _Branch) -> _Parting:
    kept = max(early, late, key=lambda branch: branch.weight)
    one, other = early.own[0].file.path, late.own[0].file.path
    name = one.name if one.name != other.name else f"{one.parent.name}/{one.name}"
    sentences = [f"This log and {name} go on differently from the same point."]
    if _dice(late.turn) and _dice(early.turn):
        sentences += [f"This one has {_dice(late.turn)}, and that one {_dice(early.turn)}."]
    sentences += [f"The check follows {'this log' if kept is late else name}."]
    return _Parting(kept.first, Finding(" ".join(sentences), other, step=late.own[0].step.number or None, kind="fork"))


def _player(nodes: Iterable[Node]) -> str | None:
    return next((node.step.player for node in nodes if node.step.player), None)


def _dice(nodes: list[Node]) -> str:
    return listed([text for node in nodes for text in told(node.step)])


def _steps(nodes: list[Node]) -> str:
    parts = []
    for file, group in groupby(nodes, key=lambda node: node.file):
        first, *rest = (node.step.number for node in group)
        steps = f"steps {max(first, 1)} to {rest[-1]}" if rest and rest[-1] > 1 else f"step {max(first, 1)}"
        parts.append(f"{steps} of {file.path.name}")
    return listed(parts) + (f", with {dice}" if (dice := _dice(nodes)) else "")
