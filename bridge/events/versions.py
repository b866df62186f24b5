"""Whether a file was made with the module that it is read with."""

from parsers import Module


def mismatch(file_name: str, name: str | None, version: str | None, module: Module) -> str | None:
    """A warning, where the file names another module or version."""
    if name in (None, module.name) and version in (None, module.version):
        return None
    made = f"{name or module.name} {version or ''}".rstrip()
    return f"{file_name} was made with {made}, and is read with {module.name} {module.version}."
