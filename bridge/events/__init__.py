"""Each step of a log, read once: who said, rolled, undid and changed what."""
