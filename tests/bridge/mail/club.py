"""Two players at a small game with no rules, who record logs as VASSAL would."""

import itertools
from dataclasses import replace

from benchmarks.verifying import drag, saved
from bridge.local.reviews import Setup, review_files
from bridge.local.writer import write_atomically
from bridge.show.annotated import annotated_game
from parsers import read_log, read_module
from parsers.commands import ChangePiece, Chat, MovePiece, RemovePiece, SetProperty, Spot, Unknown
from parsers.writer import extend
from tests.parsers import build

PASSWORDS = {"Ann": "hunter2-ann", "Bob": "hunter2-bob"}
UNITS = [f"u{n}" for n in range(12)]
CARDS = {"c1": "Ambush", "c2": "Blizzard", "c3": "Cavalry", "c4": "Deserters", "c5": "Eclipse"}
DECK_AT = (950, 950)
WEST, EAST = (100, 500), (600, 500)


def write_module(path, *extras, version="1"):
    zones = build.xml("ZonedGrid", build.zone("West", 0, 0, 500, 900), build.zone("East", 500, 0, 1000, 900))
    properties = (build.xml("GlobalProperty", name=name, initialValue="0") for name in ("Score", "Greeted"))
    return build.write_module(
        path,
        build.game_map(boards=[build.board(zones)]),
        build.game_map(name="Hand", kind="PlayerHand"),
        build.xml("DiceButton", name="Die", nDice=1, nSides=6),
        build.xml("GlobalProperties", *properties),
        *extras,
        version=version,
    )


class Club:
    def __init__(self, root, *extras, pieces=()):
        self.folder = root / "game"
        self.module_path = write_module(root / "game.vmod", *extras)
        self.module = read_module(self.module_path)
        self.clock = itertools.count(1_700_000_000_000, 60_000)
        position = [
            *(f"PLAYER\t{password}\t{name}\t{name}'s side" for name, password in PASSWORDS.items()),
            *(
                build.piece(key, f"Unit {n}", build.layer("Side", "", "Tired +"), at=(10 + 20 * n, 10))
                for n, key in enumerate(UNITS)
            ),
            *(build.piece(key, name, build.mask(), at=DECK_AT) for key, name in CARDS.items()),
            build.deck("deck", "Events", *CARDS, at=DECK_AT),
            *pieces,
        ]
        self.start = build.write_log(root / "start.vsav", position)

    def open(self, player, path=None, step=None):
        """Load a file, step through it, and begin a log."""
        return Session(self, player, read_log(path or self.start).position(self.module, step))

    def replay(self, player, path, step=None):
        """Load a log, begin a log, and step through the first."""
        session = self.open(player, path, 0)
        for played in read_log(path).steps[:step]:
            session.repeat(played)
        return session


class Session:
    def __init__(self, club, player, position):
        self.club, self.player, self.position = club, player, position
        self.version = "1"
        self.begin()

    def begin(self):
        """Whatever was done before is in no log."""
        self.log = saved(self.position, read_log(self.club.start))
        self.position = self.log.saved_position(self.club.module)
        self.steps, self._undos = [], []
        return self

    def do(self, *commands):
        self._undos.append([undo for command in commands if (undo := self._inverse(command))])
        self.steps.append(list(commands))
        self.position.play(commands)
        return self

    def repeat(self, step):
        self.do(*step.commands)
        self.steps[-1] = step
        return self

    def undo(self):
        commands = self._undos.pop()[::-1]
        self.steps.append([Unknown("UNDO\ttrue"), *commands, Unknown("UNDO\tfalse")])
        self.position.play(commands)
        return self

    def say(self, text):
        return self.do(Chat(f"&lt;{self.player}&gt; - {text}"))

    def roll(self, face):
        return self.do(Chat(f"** Die = {face} *** &lt;{self.player}&gt;"))

    def move(self, key, point):
        return self.do(*drag(self.position.pieces[key], point, self.position, PASSWORDS[self.player]))

    def flip(self, key):
        piece = self.position.pieces[key]
        return self.do(ChangePiece(key, piece.state_with({0: "1" if piece.states[0] == "2" else "2"}), piece.state))

    def score(self, points, name="Score"):
        return self.do(SetProperty(name, str(points), "Module", self.position.properties[name]))

    def draw(self, index=-1):
        card = self.position.decks["deck"].members[index]
        return self.do(MovePiece(card.id, Spot("Hand", 9, 9), self.position.spot(card), PASSWORDS[self.player]))

    def shuffle(self, turn=1):
        deck = self.position.decks["deck"]
        cards = [card.id for card in deck.members]
        return self.do(ChangePiece("deck", build.deck_state(*cards[turn:], *cards[:turn], at=DECK_AT), deck.state))

    def end(self, name, *, at=None):
        stamp = f"<dateSaved>{next(self.club.clock) if at is None else at}</dateSaved></data>"
        about = build.metadata("Game", self.version)
        entries = {"moduledata": about.encode(), "savedata": about.replace("</data>", stamp).encode()}
        self.log.contents = replace(self.log.contents, entries=entries)
        write_atomically(self.club.folder / name, extend(self.log, self.steps))
        return self.club.folder / name

    def _inverse(self, command):
        match command:
            case Chat():
                return Chat("* UNDO: " + command.text)
            case MovePiece():
                return MovePiece(command.id, command.old, command.new, command.password)
            case ChangePiece():
                return ChangePiece(command.id, command.old, command.new)
            case SetProperty():
                return SetProperty(command.name, command.old, command.container, command.value)
        return RemovePiece(command.id) if hasattr(command, "id") else None


def overlay(club, path, name, key="u9", to=EAST, *, short=False, says="Unit 9 retreats"):
    """A log with the referee's remark and one move, which bears no password."""
    log = read_log(path)
    position = log.position(club.module)
    move = MovePiece(key, Spot("Main", *to), position.spot(position.pieces[key]))
    write_atomically(club.folder / name, extend(log, [[Chat(f"*| Referee: {says}")], [move]], short=short))
    return club.folder / name


def kinds(result):
    return [finding.kind for finding in result.findings]


def names(paths):
    return [path.name for path in paths]


def legs(found):
    return [(leg.path.name, leg.first, leg.last) for leg in found]


def verify(paths, module=None):
    return review_files(paths, Setup(module))


def annotate(paths, module=None):
    return annotated_game(verify(paths, module))
