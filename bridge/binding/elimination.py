"""What a module must have and we have not found may be among the things that it has no words for."""

from collections.abc import Iterator

from bridge.binding.binding import Binding
from bridge.binding.profile import Profile
from bridge.model.vocabulary import Vocabulary
from parsers import Module, Position
from parsers.menu import menu


def bind(module: Module, vocabulary: Vocabulary, profile: Profile) -> Binding:
    """With what is found by elimination, which always counts as a guess."""
    binding = Binding(module, vocabulary, profile)
    hunches = dict((*_bases(binding), *_backs(binding))) if vocabulary.figures else {}
    return Binding(module, vocabulary, profile, hunches) if hunches else binding


def _bases(binding: Binding) -> Iterator[tuple[str, str]]:
    """Where figures have no base: a piece with a mere number, as `5/1`, that its menu can pin or fatigue."""
    if binding.has_bases or not binding.has_figures:
        return
    for slot, known in binding.slots:
        name = binding.say("pieces", slot.piece.basic_name)
        is_wordless = known.role == "unknown" and name.text and not (name.leftover or name.is_decisive)
        if is_wordless and any(binding.say("pieces", e.name).get("mark") for e in menu(slot.piece, Position())):
            yield name.text, binding.vocabulary.squad


def _backs(binding: Binding) -> Iterator[tuple[str, str]]:
    """Where nothing shows the mark that every unit gets: the one wordless back that each of them has."""
    mark, kinds = binding.vocabulary.mark_of_acting, binding.vocabulary.kinds
    units = (slot for slot, known in binding.slots if known.role == "unit" and kinds[known.kind].individual)
    switches = (binding.identify.clues(slot.piece, slot).switches for slot in units)
    backs = [
        [s.faces[-1] for s in own if s.is_back and not s.is_slot and s.values("mark") <= {mark}] for own in switches
    ]
    if mark and all(len(own) == 1 for own in backs):
        is_confirmed = any(back.is_given and back.get("mark") for (back,) in backs)
        if is_confirmed or mark in binding.lacks:
            yield from ((back.text, mark) for (back,) in backs if not back.is_given)
