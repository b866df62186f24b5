"""All that was played, as a tree of steps: a step that several logs repeat is in it once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from bridge.events.log import LogEvents
from bridge.events.steps import StepEvents
from bridge.mail.chains import Chain


@dataclass(slots=True, eq=False)
class Node:
    """The game after `count` steps of `file`, the first file to hold the last of them."""

    file: LogEvents
    count: int
    parent: Node | None = field(repr=False)
    turn: int
    """Nodes are numbered as they are made."""
    next: dict[int | None, Node] = field(default_factory=dict, repr=False)
    """By the identity of the step that leads there."""
    ends: list[LogEvents] = field(default_factory=list, repr=False)

    @property
    def step(self) -> StepEvents:
        return self.file.played[self.count - 1]

    def earlier(self) -> Iterator[Node]:
        """The nodes before this one, back to the root."""
        node = self
        while node.parent:
            yield (node := node.parent)

    def onward(self) -> Iterator[Node]:
        """This node and all that come of it."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting.extend(node.next.values())


class Tree:
    def __init__(self, game: list[Chain]) -> None:
        self.root = Node(game[0].files[0], 0, None, 0)
        self.trails: dict[LogEvents, list[Node]] = {}
        """For each file, its start and then the node after each of its steps."""
        self._at: defaultdict[int, dict[Node, None]] = defaultdict(dict)
        self._turn = 0
        for chain in game:
            first, *rest = chain.files
            self._lay(first, self.trails[chain.follows.file][chain.follows.count] if chain.follows else self.root)
            for file in rest:
                self._lay(file, self._start_of(file))

    def _start_of(self, file: LogEvents) -> Node:
        """Talk, dice and undo leave several nodes with one position. Best is where the file repeats the most."""
        nodes = list(self._at[file.starts_at])
        latest = max(nodes, key=lambda node: (not node.next, node.turn))
        repeats, start = max(((_repeats(file, node), node) for node in nodes), key=lambda r: (len(r[0]), r[1].turn))
        if not repeats or (not latest.next and (_is_chance(file, repeats) or _came_back(file, repeats[0], latest))):
            return latest
        return start

    def _lay(self, file: LogEvents, node: Node) -> None:
        trail = self.trails[file] = [node]
        self._at[file.starts_at][node] = None
        before: dict[int | None, Node] = {}
        only_repeats = True
        for count, step in enumerate(file.played, 1):
            before[step.index] = node
            if step.identity in node.next:
                node = node.next[step.identity]
            elif only_repeats and step.undoes in before and before[step.undoes] in self._at[step.reaches]:
                node = before[step.undoes]  # Undo also rewinds the replay of an earlier log.
            else:
                only_repeats = False
                self._turn += 1
                node.next[step.identity] = node = Node(file, count, node, self._turn)
            trail.append(node)
            self._at[step.reaches][node] = None
        node.ends.append(file)


def _repeats(file: LogEvents, node: Node) -> list[Node]:
    nodes = []
    for step in file.played:
        if step.identity in node.next:
            nodes.append(node := node.next[step.identity])
        elif step.changes or step.has_dice or any(way.step.player == step.player for way in node.next.values()):
            break  # Only comments on another player's steps may come in between.
    return nodes


def _came_back(file: LogEvents, repeated: Node, latest: Node) -> bool:
    """Whether other logs have since brought the game back to this position, so that the same move is a new one."""
    is_later = repeated.file.saved_at < latest.file.saved_at < file.saved_at
    since = [latest, *takewhile(lambda node: node.turn >= repeated.turn, latest.earlier())]
    return is_later and repeated in since and any(n.step.changes and n.file is not repeated.file for n in since)


def _is_chance(file: LogEvents, repeats: list[Node]) -> bool:
    """Whether a player merely says or rolls the same again, before anything has moved."""
    last = repeats[-1]
    if not last.next or any(node.step.changes for node in repeats):
        return False
    if last.file.saved_at == file.saved_at or len(repeats) > 1:
        return False
    # The same words and then other dice, with no answer in between, are a second try.
    rest = [node for following in last.next.values() for node in following.onward()]
    unanswered = all(node.file is last.file for node in rest)
    return not (unanswered and any(n.step.has_dice for n in rest) and any(d.has_dice for d in file.played[1:]))
