"""Expands the macros that a blueprint defines, so that its formulas can be typeset."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

DEFINITION = re.compile(
    r"\\(?P<how>(?:re)?newcommand|providecommand|DeclareMathOperator|def)(?![A-Za-z])\*?"
    r"\s*\{?\s*\\(?P<name>[A-Za-z]+)\s*\}?\s*(?:\[(?P<count>\d)\]|(?P<marks>(?:#\d)*))\s*(?=\{)"
)
COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)
BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
SINGLE_TOKEN = re.compile(r"\s*(\\[A-Za-z]+|\\.|.?)", re.DOTALL)
MAX_ARGUMENT_LENGTH = 2000
MAX_EXPANSIONS = 1000


@dataclass(frozen=True)
class Macro:
    arguments: int
    body: str


def _argument(text: str, start: int) -> tuple[str, int]:
    """The group or the single token at `start`, and the position after it."""
    token = SINGLE_TOKEN.match(text, start)
    assert token, "The pattern matches the empty text too."
    if token[1] == "{":
        depth = 1
        for brace in BRACE.finditer(text, token.end(), token.end() + MAX_ARGUMENT_LENGTH):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if depth == 0:
                return text[token.end() : brace.start()], brace.end()
    return token[1], token.end()


def macros_in(latex: str) -> dict[str, Macro]:
    """The macros that some LaTeX defines, but for those with an optional argument."""
    found = {}
    for definition in DEFINITION.finditer(latex):
        body, _ = _argument(latex, definition.end())
        if definition["how"] == "DeclareMathOperator":
            body = f"\\operatorname{{{body}}}"
        count = int(definition["count"] or (definition["marks"] or "").count("#"))
        found[definition["name"]] = Macro(count, body)
    return found


def _filled(body: str, arguments: Mapping[str, str]) -> str:
    return re.sub(r"#\d", lambda mark: arguments.get(mark[0], ""), body)


def expand(latex: str, macros: Mapping[str, Macro], longest: int) -> str:
    """The text with its macros expanded, or as it was if that would not end or be too long."""
    text, position, expansions = latex, 0, 0
    while command := COMMAND.search(text, position):
        position = command.end()
        if not (macro := macros.get(command[1])):
            continue
        arguments = {}
        for number in range(1, macro.arguments + 1):
            arguments[f"#{number}"], position = _argument(text, position)
        # The braces keep the body from running into a command before it or a letter after it.
        text = f"{text[: command.start()]}{{{_filled(macro.body, arguments)}}}{text[position:]}"
        position, expansions = command.start(), expansions + 1
        if expansions > MAX_EXPANSIONS or len(text) > longest:
            return latex
    return text
