"""Keeps a project's text from acting on the terminal or the CI log that shows it."""

import re

CONTROL = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f"
    r"\u2028-\u202e\u2066-\u2069"  # Line separators, and marks that reorder what follows.
    r"\ud800-\udfff]"  # What Python makes of a file name that is not UTF-8.
)
# GitHub's runner obeys a line that opens with `::name`, and `##[name]` anywhere in a line.
COMMAND_AT_LINE_START = re.compile(r"^([^\S\n]*)::(?=\S)", re.MULTILINE)
# Four searches that each open with a fixed byte are far faster than one for any of them.
UNSAFE_IN_JSON = (rb"\x7f", rb"\xc2[\x80-\x9f]", rb"\xe2\x80[\xa8-\xae]", rb"\xe2\x81[\xa6-\xa9]")


def without_controls(text: str) -> str:
    """Text that cannot move the cursor or recolour the screen. Tabs and line ends stay."""
    return CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))


def without_commands(text: str) -> str:
    """Text that GitHub Actions only shows. Apply it last, once the lines are broken."""
    return COMMAND_AT_LINE_START.sub(r"\1∷", text).replace("##[", "## [")


def harmless(text: str) -> str:
    """Text that is safe to print as it is."""
    return without_commands(without_controls(text))


def harmless_json(document: bytes) -> bytes:
    """The same JSON value, with escapes for what is valid in a string but unsafe to print."""
    for unsafe in UNSAFE_IN_JSON:
        document = re.sub(unsafe, lambda found: b"\\u%04x" % ord(found[0].decode()), document)
    return document.replace(b"##[", rb"#\u0023[")
