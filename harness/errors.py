"""The failures that end a command with a message. Each message names the cause and a remedy."""


class HarnessError(Exception):
    """A failure that the user can act on."""


class UsageError(HarnessError):
    """The command line, or a file that the user wrote, is wrong."""


class CannotRunError(HarnessError):
    """Something that the command needs is missing or broken."""
