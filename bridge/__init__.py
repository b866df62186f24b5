"""The referee. Programs use it through the command line and its JSON; the Python library is `parsers`."""

__all__: list[str] = []
