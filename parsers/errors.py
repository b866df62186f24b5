"""The one error that reading raises, and the limits past which a file is refused."""

MAX_MEGABYTES = 512
"""Default limit on the decoded size of a save or log."""
BYTES_PER_COMMAND = 128
"""A file may hold one command for this many bytes of the size limit, which bounds memory."""
MAX_NESTING = 2_000
"""Levels of commands in a step, or traits in a piece. Real files reach 18 and 353."""
MAX_COMMAND_MEGABYTES = 16
"""One command. The largest real ones hold a piece of some hundred kilobytes."""
MAX_FIELDS = 500_000
"""Tokens at one level of one command."""
MAX_XML_MEGABYTES = 64
MAX_XML_ELEMENTS = 1_000_000


class FileError(Exception):
    """A file cannot be used. The message is one sentence that names the cause and the cure."""

    def __init__(self, *message: object, plain: str | None = None) -> None:
        super().__init__(*message)
        self.plain = plain or str(self)
        """The same without a flag, for those who have no command line."""


class IncompleteFileError(FileError):
    """The file is empty, cut short or locked, so a writer may still be busy with it."""


class LockedFileError(IncompleteFileError):
    """Another program holds the file, as sync clients do for a while."""


def too_large(cause: str) -> FileError:
    return FileError(f"{cause}; raise it with --max-size.", plain=f"{cause}; ask for a new copy.")
