"""Stands in for the Java shell and VASSAL, so that Python's side is tested without them."""

from dataclasses import dataclass, field

from bridge.local.modules import open_module
from bridge.plugin.desk import Desk
from bridge.plugin.wire import PROTOCOL, decode, encode
from parsers import commands as c
from parsers import read_log

DEEDS = ("tell", "say", "roll", "expect", "key", "move", "change", "add", "remove", "property", "chat")


@dataclass
class Row:
    kind: str
    words: list
    deeds: list = field(default_factory=list)


class Shell:
    """It fires no trigger, and presses no key."""

    def __init__(self, module, name="Player Two", side=""):
        self.module, self.name, self.side = open_module(module), name, side
        self.desk, self.faces, self.rolled = Desk(), [], []
        self.desk.hear("module", [PROTOCOL, str(module)])

    def open(self, path, *, is_found=True):
        self.log = read_log(path)
        self.position, self.played, self.logged = self.log.saved_position(self.module), 0, []
        self.desk.hear("open", [self.log.contents.data[: self.log.steps_offset].decode(), path.name])
        self.desk.hear("near", [str(path)] * is_found)
        self.position.play(command for step in self.log.record if not step.number for command in step.commands)
        return self

    def step(self, count=None):
        for step in self.log.steps[self.played :][:count]:
            self.played += 1
            self._logs(step.commands, step.raw.decode().replace("LOG\t", ""), is_replayed=True)
        return self

    def say(self, text):
        return self.do(c.Chat(f"&lt;{self.name}&gt; - {text}"))

    def do(self, *commands):
        return self._logs(commands, "\x1b".join(map(c.encode, commands)))

    def undo_chat(self):
        """Takes back the last step, which changed nothing."""
        chat = [f"CHAT* UNDO: {command.text}" for command in self.logged[-1] if isinstance(command, c.Chat)]
        return self._logs([], "\x1b".join(["UNDO\ttrue", *chat, "UNDO\tfalse"]))

    def click(self, place):
        map_name, point = self.review.reader.tables.geography.centre(place)
        selected = [piece.id for piece in self.position.lying_at(map_name, point)]
        self.desk.hear("click", [map_name, *map(str, point), *selected])
        return self

    @property
    def rows(self):
        answer = self.desk.answer("1", self.name, self.side, str(self.played), str(len(self.log.steps)))
        (_, _, self.attention), *lines, end = (decode(encode(line)) for line in answer)
        assert end == ["end"]
        rows = []
        for verb, *words in lines:
            rows[-1].deeds.append([verb, *words]) if verb in DEEDS else rows.append(Row(verb, words))
        return rows

    @property
    def review(self):
        assert self.rows
        return self.desk._review

    @property
    def text(self):
        text = "\n".join(" ".join(row.words[1:]) for row in self.rows)
        assert "hunter2" not in text and "cannot follow this game" not in text, text
        return text

    def offers(self, name):
        """What a press does on the button with this component name or label; nothing if it is disabled or gone."""
        buttons = (row for row in self.rows if row.kind in ("button", "option", "choice"))
        return next((row.deeds for row in buttons if name in row.words[:2]), [])

    def press(self, name):
        deeds, made = self.offers(name), []
        assert deeds, self.text
        for verb, *words in deeds:
            if verb == "tell":
                self.desk.hear(verb, words)
            elif verb == "say":
                self.say(*words)
            elif verb == "roll":
                self._roll(words[0], int(words[1]))
            elif command := self._command(verb, words):
                self.position.play([command])
                made.append(command)
        return self._logs([], "\x1b".join(map(c.encode, made))) if made else self

    def _roll(self, name, count):
        button = next(button for button in self.module.dice if button.name == name)
        faces = [self.faces.pop(0) for _ in range(count or button.count)]
        self.rolled.append((name, len(faces)))
        if button.dice:
            shown = "\t".join(str(die.faces.index(face)) for die, face in zip(button.dice, faces, strict=True))
            self._logs([], f"SHOW_RESULTS\t{name}\t{shown}")
        else:
            self.do(c.Chat(f"*** {name} = {','.join(map(str, faces))} *** &lt;{self.name}&gt;"))

    def _command(self, verb, w):
        match verb:
            case "expect":
                piece = self.position.pieces[w[0]]
                assert [piece.map, *map(str, piece.point)] == w[1:]
            case "move":
                return c.MovePiece(w[0], c.Spot(w[4], int(w[5]), int(w[6])), c.Spot(w[1] or None, int(w[2]), int(w[3])))
            case "change":
                return c.ChangePiece(w[0], w[2], w[1])
            case "add":
                return c.AddPiece(*w)
            case "remove":
                return c.RemovePiece(*w)
            case "property":
                return c.SetProperty(w[1], w[2], w[0], self.position.values[w[0], w[1]])
            case "chat":
                return c.Chat(*w)
        return None

    def _logs(self, commands, text, *, is_replayed=False):
        self.position.play(commands)
        self.logged.append(commands)
        number = self.played if is_replayed else len(self.logged)
        self.desk.hear("step", [str(number), str(is_replayed).lower(), text])
        return self
