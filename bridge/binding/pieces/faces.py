"""What each face of a layer or a dynamic property says."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bridge.binding.dictionary import Dictionary, Meaning
from bridge.text.words import Token, words
from parsers.tokens import field
from parsers.traits import Layer, Trait

_EMPTY = ("empty", "none", "blank", "vacant", "dead", "casualty")
TOPICS = ("mark", "figure", "side", "kind")
_SEE_THROUGH = re.compile(r"(?i)clear|blank|empty|transparent|invisible")
_ACTIVATE = re.compile(r"(?i)(?:(?:de)?activate\W+)+(?!deactivate|unit|squad|vehicle)(\w.*)")


class Faces:
    def __init__(self, dictionary: Dictionary) -> None:
        self._say, self._most = dictionary, dictionary.vocabulary.slots
        self._known: dict[tuple[str, str], tuple[Meaning, ...]] = {}

    def of(self, trait: Trait, layer: Layer) -> tuple[Meaning, ...]:
        if (trait.kind, trait.spec) not in self._known:
            self._known[trait.kind, trait.spec] = self._read(trait, layer)
        return self._known[trait.kind, trait.spec]

    def _read(self, trait: Trait, layer: Layer) -> tuple[Meaning, ...]:
        """By each level's name, else its image, else the name of the layer or of the command that turns it."""
        texts = [(field(layer.level_names, n).strip("+ "), image) for n, image in enumerate(layer.images)]
        titles = [self._say("pieces", title) for title in (layer.name, layer.follows, *commands(trait, layer))]
        faces = [self.named(name, image, layer.name) for name, image in texts]
        faces = self._with_halves(self._with_short_names(self._without_glass(faces), layer))
        # Beside the level that is named Active, `active-clear.png` is its blank.
        named = {mark for face, (name, _) in zip(faces, texts, strict=True) if name for mark in face.all("mark")}
        is_blank = (not name and face.get("mark") in named for face, (name, _) in zip(faces, texts, strict=True))
        faces = [self._say("pieces", "") if blank else face for face, blank in zip(faces, is_blank, strict=True)]
        faces = faces if layer.can_be_off or named else self._with_blank(faces)
        first = 0 if layer.can_be_off and any(texts[0]) else 1
        sides = next((t for t in titles if len(t.all("mark")) == len(faces) > 1), None)
        if sides and any(texts[0]) and faces[0].text and not _says_empty(faces[0]):  # A token that has no blank.
            marks = [token for token in sides.tokens if token.get("mark")]
            return tuple(f if f.get("mark") else f.plus(mark) for f, mark in zip(faces, marks, strict=False))
        if any(face.get("mark") for face in faces):
            return tuple(faces)
        if title := next((title for title in titles if title.get("mark")), None):
            marks = [token for token in title.tokens if token.get("mark")]
            # "Pinned/Disrupted" names its levels in order.
            each = marks if len(marks) == len(faces) - first else marks[:1] * (len(faces) - first)
            return (*faces[:first], *map(Meaning.plus, faces[first:], each))
        whole = next((title for title in titles if title.is_exact and figure_in(title)), None)
        if whole and not any(face.get(topic) for face in faces for topic in TOPICS):
            return (*faces[:first], *self._counts(faces[first:], figure_in(whole)[0]))
        return tuple(faces)

    def _without_glass(self, faces: list[Meaning]) -> list[Meaning]:
        """`clear.png` is terrain only beside other terrain. Elsewhere it is a see-through picture."""
        glass = [face for face in faces if face.get("terrain") and _SEE_THROUGH.search(face.text) and not face.is_given]
        if len(glass) == len(faces) or any(face.get("terrain") for face in faces if face not in glass):
            return faces
        return [self._say("pieces", "") if face in glass else face for face in faces]

    def _with_blank(self, faces: list[Meaning]) -> list[Meaning]:
        """Of two images that name one mark, as `active0.png` and `active1.png` do, one is its blank."""
        said = {tuple(tuple(face.all(topic)) for topic in TOPICS) for face in faces}
        if len(faces) != 2 or len(said) != 1 or not faces[0].get("mark") or any(face.is_given for face in faces):
            return faces
        blank = self._say("pieces", "")
        is_second = _says_empty(faces[1]) or re.search(r"(?i)off\b", faces[1].text)
        return [faces[0], blank] if is_second else [blank, faces[1]]

    def _with_short_names(self, faces: list[Meaning], layer: Layer) -> list[Meaning]:
        """Beside `MG`, the levels `M` and `Off` are the figures that begin so and have no level yet."""
        named = {figure for face in faces for figure in figure_in(face)}
        others = [figure for figure in self._say.vocabulary.figures if named and figure not in named]
        unread = without_figure(faces, can_be_off=layer.can_be_off)

        def spelt_out(face: Meaning) -> Meaning:
            short = words(face.text.rpartition(".")[0] if face.is_image else face.text)
            fitting = [figure for figure in others if short and figure.startswith(short[-1])]
            return face.plus(*self._say.scan(fitting[0])) if len(fitting) == 1 else face

        return [spelt_out(face) if face in unread and not face.is_given else face for face in faces]

    def _with_halves(self, faces: list[Meaning]) -> list[Meaning]:
        """The levels `Light` and `Heavy`, side by side, are the marks whose names begin so."""
        whole = {mark.split()[0]: mark for mark in self._say.vocabulary.marks if " " in mark}
        found = [[whole[token.text] for token in face.tokens if token.text in whole][:1] for face in faces]
        if len({mark for marks in found for mark in marks}) < 2 or any(f.get("mark") or f.get("figure") for f in faces):
            return faces
        return [face.plus(*self._say.scan(" ".join(marks))) for face, marks in zip(faces, found, strict=True)]

    def _counts(self, faces: list[Meaning], figure: str) -> Iterator[Meaning]:
        """The levels of a layer `Regulars` say how many, or else count up from one."""
        stated = [int(face.get("number") or -1) for face in faces]
        is_stated = len({*stated}) == len(faces) and all(0 <= count <= self._most for count in stated)
        for face, count in zip(faces, stated if is_stated else range(1, len(faces) + 1), strict=True):
            yield Meaning(face.text, self._say.scan(f"{count} {figure}" if count else "none"))

    def named(self, name: str, image: str, title: str) -> Meaning:
        named, pictured = self._say("pieces", name), self._say("pieces", image)
        if named.is_given or pictured.is_given:
            return named if named.is_given else pictured
        if not name:
            return pictured
        if not (named.get("mark") or named.get("figure")):  # The level "Light" of the layer "Damage".
            joined = self._say("pieces", f"{title} {name}").tokens
            named = named.plus(*(token for token in joined if " " in token.text and token.get("mark")))
        kinds = (self._say.vocabulary.kinds[kind] for kind in pictured.all("kind"))
        # A level that is named for a mark may borrow a marker's picture, as smoke for damage.
        is_borrowed = named.get("mark") and any(not (kind.individual or kind.is_default) for kind in kinds)
        return named if is_borrowed else named.plus(*_news(pictured, named))


def commands(trait: Trait, layer: Layer) -> tuple[str, str]:
    """Those that turn a layer. The editor fills in "Activate" also for one that has no such command."""
    activate, increase = (field(trait.fields, n) for n in ((0, 3) if trait.kind == "emb2" else (1, 3)))
    return what_it_turns(activate) * layer.can_be_off, what_it_turns(increase) * (not layer.follows)


def what_it_turns(command: str) -> str:
    """`Activate Smoke` turns on smoke, and activates no unit."""
    found = _ACTIVATE.fullmatch(command)
    return found[1] if found else command


def figure_in(meaning: Meaning) -> list[str]:
    """One or none. `Elite Infantry` and `Infantry, elite` are an elite."""
    if meaning.get("filler") in _EMPTY:
        return []
    return sorted(meaning.all("figure"), key=meaning.all("plain figure").__contains__)[:1]


def without_figure(faces: Sequence[Meaning], *, can_be_off: bool) -> list[Meaning]:
    """The faces of a slot that show something, but no figure that we know. `Off` is its blank if nothing else is."""
    silent = [face for face in faces if not face.get("figure") and (face.leftover or not face.get("mark"))]
    worded = [face for face in silent if any(map(str.isalpha, face.text)) and not _says_empty(face)]
    if can_be_off or len(worded) < len(silent):
        return worded
    blank = next((face for face in worded if not face.leftover), None)
    return [face for face in worded if face is not blank]


def is_strange(face: Meaning) -> bool:
    """It has a word that tells us little or nothing, and none that makes it a mark, a figure or a blank."""
    is_odd = face.is_faint or (face.leftover and not face.get("scenery"))
    return bool(is_odd) and not (face.get("mark") or face.get("figure") or _says_empty(face))


def _says_empty(face: Meaning) -> bool:
    return bool(_SEE_THROUGH.search(face.text)) or any(word in _EMPTY for word in face.all("filler"))


def counted_figures(meaning: Meaning, most: int) -> list[str]:
    """`Officer, 3 Regulars` and `Regulars x3` are so many of each. Beside these, `Infantry` is the sort of squad."""
    tokens = [token for token in meaning.tokens if token.get("number") or token.get("figure")]
    if tokens and tokens[0].get("figure") and tokens[-1].get("number"):
        tokens.reverse()
    pairs = ((a.get("number"), b.get("figure")) for a, b in pairwise(tokens))
    counts = [(int(count), figure) for count, figure in pairs if count and figure and int(count) <= most]
    if not counts:
        return figure_in(meaning)
    named = (*(figure for _, figure in counts), *meaning.all("plain figure"))
    return [*(f for f in meaning.all("figure") if f not in named), *(f for count, f in counts for _ in range(count))]


def _news(pictured: Meaning, named: Meaning) -> Iterator[Token]:
    """An image adds only what the name leaves unsaid. Its lone letter, as in `12b.png`, would pass for a side's."""
    said = {"number", *(term.category for token in named.tokens for term in token.terms)}
    tokens = (token for token in pictured.tokens if token.terms and len(token.text) > 1)
    return (t for t in tokens if said.isdisjoint(term.category for term in t.terms))
