"""Short words for what players do, and for what the referee then says."""

from bridge.model.table import SetTrack

PRISON = "Prisoners of War"


def pay(game, amount, side="Senate"):
    return game.make(SetTrack(track=f"{side} resources", by=-amount))


def polarize(game):
    return game.make(SetTrack(track="Polarization", by=1))


def hit(game, place, figure="regular"):
    return game.mark(place, off=figure, figure=True)


def findings(game):
    """Ends the log."""
    game.end()
    return [finding for ruling in game.rulings() for finding in ruling.findings]


def verdicts(game):
    """Ends the log."""
    game.end()
    return [ruling.verdict for ruling in game.rulings()]


def verify(cli, game, *paths):
    return cli("verify", *paths, "--module", game.path, "--json").json


def resolve(cli, game, log, *options):
    return cli("resolve", log, "--module", game.path, "--json", *options).json
