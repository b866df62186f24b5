"""How our own chat lines begin. Anyone can type these into a file, so they never excuse a change or a roll."""

ANY = "*| Referee"
OVERLAY = ANY + ": "
NOTE = ANY + "'s note: "
"""Annotating drops these and writes them anew."""
SEAM = ANY + ", between logs: "
"""Stays, since a joined replay no longer holds what it was worked out from."""
