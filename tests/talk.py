"""One line, heard on its own."""

from bridge.model.speech import Intent


def heard(game, text, side, table):
    """Its likeliest meaning; None for talk, and for words that count only if a roll bears them out."""
    for meaning in game.listener().hear(text, side, table):
        if isinstance(meaning, Intent):
            return meaning.readings[0] if meaning.has_verb else None
        return meaning
    return None
