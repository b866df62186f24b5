"""The figures of a squad that is one piece."""

from collections import Counter
from itertools import accumulate

from bridge.binding.dictionary import Meaning
from bridge.binding.pieces.clues import Clues
from bridge.binding.pieces.faces import counted_figures
from bridge.model.vocabulary import Vocabulary


class MakeUp:
    def __init__(self, clues: Clues, vocabulary: Vocabulary) -> None:
        self._amount, self._vocabulary, self._plain = clues.amount, vocabulary, vocabulary.plain_figure or ""
        self.slots = [switch for switch in clues.switches if switch.is_slot]
        named = (figure for name in clues.names[:1] for figure in name.all("figure") if self.slots)
        crews = (figure for figure in named if figure in vocabulary.wide_figures)
        self._crews = [crew for crew in crews if not any(crew in slot.values("figure") for slot in self.slots)]
        """Those that only its name shows, as in `MG Squad`."""

    @property
    def is_all_shown(self) -> bool:
        """False where no slot can show the plain figures."""
        counting = self._amount and self._amount.switch
        if counting and any(slot.trait == counting.trait for slot in self.slots):  # The number is that slot's own.
            return True
        return not self.slots or any(self._plain in slot.values("figure") for slot in self.slots)

    def by_slots(self) -> tuple[str, ...]:
        """A module may show a crew in both of its slots."""
        figures = Counter([*self._crews, *(figure for slot in self.slots for figure in slot.figures)])
        wide = Counter({figure: figures[figure] for figure in self._vocabulary.wide_figures})
        if figures.total() + wide.total() > self._vocabulary.slots and all(count % 2 == 0 for count in wide.values()):
            figures -= Counter({figure: count // 2 for figure, count in wide.items()})
        return tuple(sorted([*figures.elements(), *self._unshown(figures.total() + wide.total())]))

    def by_name(self, name: Meaning) -> tuple[str, ...]:
        """As `Officer + 3 Regulars`. The last named fill it, and fall first."""
        vocabulary, amount = self._vocabulary, self._amount
        named = counted_figures(name, vocabulary.slots) or [self._plain]
        if amount is None:
            return tuple(sorted(named)) if len(named) > 1 else ()
        filling = self._plain if named[-1] in vocabulary.wide_figures else named[-1]
        figures = [*named, *[filling] * vocabulary.slots]
        room = accumulate(map(vocabulary.width, figures))
        fitting = [figure for figure, used in zip(figures, room, strict=True) if used <= amount.now]
        return tuple(sorted(fitting or named[: amount.now]))

    def _unshown(self, filled: int) -> list[str]:
        """A number shows the plain figures: their own if it goes down to 0, else the whole squad's."""
        if self._amount is None or self.is_all_shown:
            return []
        return [self._plain] * (self._amount.now - (0 if self._amount.has_zero else filled))
