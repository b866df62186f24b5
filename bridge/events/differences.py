"""How two positions differ, piece by piece, in words that keep the secrets."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from bridge.events.facts import Change, DeckFact, DeckKey, Feature, Meaning, PieceFact, changes_between, meaning_of
from bridge.events.secrets import UNSEEN, piece_name, place_name
from bridge.text.words import HIDDEN
from parsers import Piece, Position
from parsers.chat import plain

What = Literal["added", "removed", "moved", "changed", "renamed", "property", "deck_turned", "deck_reordered"]
_LONGEST = 60
_TRAITS = {"layer": "layer", "rotate": "facing", "PROP": "property", "label": "label", "obs": "mask", "hide": "mask"}


class Difference(NamedTuple):
    what: What
    subject: str
    """A piece's id, or the name of a property or deck. Never shown: an id can tell which card it is."""
    text: str


def differences(before: Position, after: Position) -> list[Difference]:
    old, new = meaning_of(before), meaning_of(after)
    changes = changes_between(old, new)
    twins = _refreshed(changes, before, after)
    found: list[Difference] = []
    for key, was, now in changes:
        if isinstance(key, str):
            if key not in twins.values():
                found += _of_piece(key, twins.get(key, key), old, new, before, after)
        elif isinstance(was, DeckFact) and isinstance(now, DeckFact) and isinstance(key, DeckKey):
            found += _of_deck(key.name, was, now, twins)
        elif isinstance(was, str) and isinstance(now, str):
            text = f"{key[1]} changed from {_value(was)} to {_value(now)}"
            found.append(Difference("property", str(key[1]), text))
    return found


def in_words(found: list[Difference]) -> list[str]:
    """Sorted by text, since the order of hidden pieces may be a secret."""
    counts = Counter(difference.text for difference in found)
    return [text if counts[text] == 1 else f"{text} ({counts[text]} times)" for text in sorted(counts)]


def _refreshed(changes: list[Change], before: Position, after: Position) -> dict[str, str]:
    """Refresh Counters makes each piece anew where it stood, and may give it another id: the new id, by the old."""
    gone = [(key, was) for key, was, now in changes if isinstance(key, str) and isinstance(was, PieceFact) and not now]
    come = {key: now for key, was, now in changes if isinstance(key, str) and isinstance(now, PieceFact) and not was}
    twins: dict[str, str] = {}
    gone.sort(key=lambda entry: before.height(before.pieces[entry[0]]))
    for likeness in (_alike_in_all, _alike_in_name, _alike_in_slot):
        places = defaultdict(list)
        for key in sorted(come, key=lambda key: after.height(after.pieces[key]), reverse=True):
            places[come[key].map, come[key].point, likeness(come[key], after.pieces[key].slot_id or key)].append(key)
        for key, fact in gone:
            like = places[fact.map, fact.point, likeness(fact, before.pieces[key].slot_id or key)]
            if key not in twins and like:
                twins[key] = like.pop()
                del come[twins[key]]
    return twins


def _alike_in_all(fact: PieceFact, slot: str) -> object:
    return fact, slot


def _alike_in_name(fact: PieceFact, slot: str) -> object:
    return fact.name or slot


def _alike_in_slot(fact: PieceFact, slot: str) -> object:
    return slot


def _of_piece(
    old_id: str, new_id: str, old: Meaning, new: Meaning, before: Position, after: Position
) -> Iterator[Difference]:
    was, now = old.get(old_id), new.get(new_id)
    if not isinstance(was, PieceFact):
        piece = after.pieces[new_id]
        yield Difference("added", new_id, f"{_name(piece, after)} appeared at {place_name(piece, after)}")
        return
    name, place = _name(before.pieces[old_id], before), place_name(before.pieces[old_id], before)
    if not isinstance(now, PieceFact):
        yield Difference("removed", old_id, f"{name} is gone from {place}")
        return
    new_name, new_place = _name(after.pieces[new_id], after), place_name(after.pieces[new_id], after)
    if HIDDEN in (name, new_name):
        name = new_name = HIDDEN
    if UNSEEN in (place, new_place):
        place = new_place = UNSEEN
    if (was.map, was.point, was.deck) != (now.map, now.point, now.deck):
        way = "" if place == UNSEEN else f" within {place}" if place == new_place else f" from {place} to {new_place}"
        yield Difference("moved", old_id, f"{name} moved{way}")
    # A refresh may add or drop traits, so only those that both have can differ.
    states = dict(now.states)
    turned = [(feature, state, states[feature]) for feature, state in was.states if states.get(feature, state) != state]
    if turned or was.name != now.name:
        how = f"became {new_name}" if name != new_name else "changed"
        if name == new_name != HIDDEN and turned:
            how += f" ({', '.join(_turned(*change) for change in turned)})"
        yield Difference("changed" if turned else "renamed", old_id, f"{name} at {new_place} {how}")


def _name(piece: Piece, position: Position) -> str:
    return plain(name := piece_name(piece, position)) or name


def _turned(feature: Feature, was: str, now: str) -> str:
    kind, name, _ = feature
    if kind not in _TRAITS:
        return "its sheet"
    return f"{name or _TRAITS[kind]} from {_value(was)} to {_value(now)}"


def _value(text: str) -> str:
    """Whole or not at all: half of a password would slip past the scrubbing."""
    shown = text if text.lstrip("-").isdecimal() else plain(text)
    return "a long text" if len(shown) > _LONGEST else f'"{shown}"'


def _of_deck(name: str, was: DeckFact, now: DeckFact, twins: dict[str, str]) -> Iterator[Difference]:
    if was.face_down != now.face_down:
        yield Difference("deck_turned", name, f"the deck {name} was turned face {'down' if now.face_down else 'up'}")
    cards = [twins.get(card, card) for card in was.cards]
    both = set(cards) & set(now.cards)
    if [card for card in cards if card in both] != [card for card in now.cards if card in both]:
        yield Difference("deck_reordered", name, f"the deck {name} is in another order")
