"""What the games' grammars share: a typed line as tokens, and "did you mean"."""

from collections.abc import Callable
from typing import TypeVar

from bridge.model.actions import Choice, Declaration, NearMiss
from bridge.text.words import Lexicon, Token, terms

Said = TypeVar("Said", bound=Declaration | Choice)
_LONGEST_LINE = 200

SMALL_WORDS = [
    *terms(
        "filler",
        (
            (word, ())
            for word in (
                "i",
                "we",
                "the",
                "a",
                "an",
                "and",
                "now",
                "my",
                "as",
                "please",
                "ok",
                "okay",
                "so",
                "then",
                "ll",
            )
        ),
    ),
    *terms("number", zip("123456", (("one",), ("two",), ("three",), ("four",), ("five",), ("six",)), strict=True)),
]


def understand(text: str, lexicon: Lexicon, grammar: Callable[[list[Token]], Said | None]) -> Said | NearMiss | None:
    """A line is a declaration only if every word of it fits the grammar; so talk stays talk."""
    if len(text) > _LONGEST_LINE:
        return None

    def read(line: str) -> tuple[list[Token], Said | None]:
        tokens = [token for token in lexicon.scan(line.lower()) if not token.get("filler")]
        return tokens, grammar(tokens) if tokens and all(token.terms for token in tokens) else None

    tokens, said = read(text)
    if said is not None and text.rstrip().endswith("?"):
        return NearMiss(
            hint=f'did you mean "{said}"? Type it with no question mark.', meant=_declaration(said), is_typo=False
        )
    if said is not None or not tokens:
        return said
    mended = [token.text if token.terms else _mend(token.text, lexicon) for token in tokens]
    if all(mended) and (said := read(" ".join(filter(None, mended)))[1]) is not None:
        return NearMiss(hint=f'did you mean "{said}"?', meant=_declaration(said), is_typo=True)
    known = next((n for n, token in enumerate(tokens) if not token.terms), len(tokens) - 1)
    said = read(" ".join(token.text for token in tokens[:known]))[1]
    if said is None or known < 2:
        return None
    # A choice that goes unheard would be replaced by the default, so the player is always told.
    return NearMiss(
        hint=f'did you mean "{said}"? Type it on a line by itself.',
        meant=_declaration(said),
        is_typo=isinstance(said, Choice),
    )


def _mend(word: str, lexicon: Lexicon) -> str | None:
    return lexicon.closest(word, 0.7) or next(iter(lexicon.completions(word) if len(word) > 1 else ()), None)


def _declaration(said: Declaration | Choice) -> Declaration | None:
    return said if isinstance(said, Declaration) else None
