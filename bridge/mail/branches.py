"""Where the tree branches: which way the game went, and whether the other way is ordinary play or a fork."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import groupby

from bridge.mail.dice import told
from bridge.mail.findings import Finding, Remark, listed
from bridge.mail.tree import Node, Tree


@dataclass
class _Branch:
    first: Node

    @cached_property
    def nodes(self) -> list[Node]:
        return sorted(self.first.onward(), key=lambda node: node.turn)

    @cached_property
    def weight(self) -> int:
        """How many files the players went on with. An overlay alone does not show that they did."""
        played = {node.file for node in self.nodes if not node.deed.advised}
        return len(played | {file for node in self.nodes for file in node.ends if not file.deeds})

    def without(self, other: "_Branch") -> list[Node]:
        """The steps that the other branch lacks. A player may put remarks between the steps that they replay."""
        theirs = Counter(node.deed.identity for node in other.nodes if node.file is other.first.file)
        own = []
        for node in self.nodes:
            if node.file is self.first.file and theirs[node.deed.identity] > 0:
                theirs[node.deed.identity] -= 1
            else:
                own.append(node)
        return own


@dataclass(slots=True, frozen=True)
class _Parting:
    kept: _Branch
    remark: Remark | None


def main_line(tree: Tree) -> tuple[list[Node], list[Remark]]:
    """The nodes that the game went through, from the root, and what there is to say of the others."""
    line, remarks = [tree.root], []
    while following := line[-1].next:
        branches = [_Branch(node) for node in following.values()]
        kept = reduce(lambda one, other: _judge(one, other).kept, branches)
        for other in branches:
            if other is not kept and (remark := _judge(kept, other).remark):
                remarks.append(remark)
        line.append(kept.first)
    return line, remarks


def _judge(*branches: _Branch) -> _Parting:
    early, late = sorted(branches, key=lambda branch: branch.first.turn)
    only_early, only_late = early.without(late), late.without(early)
    heavier = late if late.weight > early.weight else early
    if not (_matter(only_early) and _matter(only_late)):
        return _Parting(early if _matter(only_early) else late if _matter(only_late) else heavier, None)
    if early.first.deed.advised or late.first.deed.advised:
        if _second_try(only_early, only_late):
            return _fork(heavier, early, late, only_early, only_late)
        kept = early if late.weight == early.weight and late.first.deed.advised else heavier
        kept = late if late.weight == early.weight and not late.first.deed.advised else kept
        other, dropped = (late, only_late) if kept is early else (early, only_early)
        message = f"The game went on by {kept.first.file.path.name}, which leaves out {_steps(dropped)}."
        return _Parting(kept, Remark(message, other.first.file.path))

    shared = [node for node in early.nodes if node.file is early.first.file and node not in only_early]
    on_turn = _player([*shared, *(node for node in early.first.earlier() if node.parent)])
    takes_over = early if on_turn == _player(only_late) != _player(only_early) else late
    taken, dropped = (only_late, only_early) if takes_over is late else (only_early, only_late)
    player = _player(taken)
    related = bool(shared) or early.first.count > 1 or late.first.count > 1
    if not related or (player and any(node.deed.player == player for node in dropped if node.deed.matters)):
        return _fork(heavier, early, late, only_early, only_late)
    message = f"{player or 'A player'} interrupts here, which drops {_steps(dropped)}."
    return _Parting(takes_over, Remark(message, takes_over.first.file.path))


def _fork(kept: _Branch, early: _Branch, late: _Branch, only_early: list[Node], only_late: list[Node]) -> _Parting:
    one, other = only_early[0].file, only_late[0].file
    dice = [
        f" {file.path.name} has {_dice(own) or 'no dice'}."
        for file, nodes in ((one, only_early), (other, only_late))
        for own in [[node for node in nodes if node.file is file]]
    ]
    message = (
        f"This log and {one.path.name} go on differently from the same point."
        + "".join(dice if _dice([*only_early, *only_late]) else [])
        + f" The check follows {kept.first.file.path.name}."
    )
    return _Parting(kept, Finding(message, other.path, step=only_late[0].deed.number or None, kind="fork"))


def _second_try(one: list[Node], other: list[Node]) -> bool:
    """Whether the two files that part here both hold dice, and not of two different players."""
    rolled = [[node for node in nodes if node.file is nodes[0].file and node.deed.has_dice] for nodes in (one, other)]
    return all(rolled) and len({_player(nodes) for nodes in rolled} - {None}) < 2


def _matter(nodes: list[Node]) -> bool:
    return any(node.deed.matters for node in nodes)


def _player(nodes: Iterable[Node]) -> str | None:
    return next((node.deed.player for node in nodes if node.deed.player), None)


def _dice(nodes: list[Node]) -> str:
    return listed([text for node in nodes for text in told(node.deed)])


def _steps(nodes: list[Node]) -> str:
    parts = []
    for file, group in groupby(nodes, key=lambda node: node.file):
        first, *rest = (node.deed.number for node in group)
        steps = f"steps {max(first, 1)} to {rest[-1]}" if rest and rest[-1] > 1 else f"step {max(first, 1)}"
        parts.append(f"{steps} of {file.path.name}")
    return listed(parts) + (f", with {dice}" if (dice := _dice(nodes)) else "")
