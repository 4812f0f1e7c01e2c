"""Reads a LaTeX document as a stream of commands, following `\\input`.

Comments, verbatim text, `\\iffalse` blocks and the bodies of macro definitions are passed over.
Macros are not expanded.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pylatexenc import latexwalker
from pylatexenc.macrospec import LatexContextDb

from harness import files
from harness.errors import UsageError

MAX_FILE_BYTES = 4 * 2**20
MAX_INPUTS = 5000
MAX_INPUT_DEPTH = 30
COMMENT = re.compile(r"(?<!\\)%.*\n?[ \t]*")
SPACE_AND_COMMENTS = re.compile(r"(?:\s|%.*)*")
BARE_FILE_NAME = re.compile(r"[^\s\\%{}]+")
VERBATIM = {"verbatim", "verbatim*", "Verbatim", "lstlisting", "minted", "comment"}
DEFINING = {
    **dict.fromkeys(("newcommand", "renewcommand", "providecommand"), 2),
    **dict.fromkeys(("newenvironment", "renewenvironment", "NewDocumentCommand"), 3),
}
"""The number of arguments that each of these commands must have."""
STRUCTURAL = (
    *("begin", "end", "input", "include", "endinput", "documentclass"),
    *("verb", "url", "href", "if[A-Za-z]*", "else", "fi", "let", "def", "gdef", *DEFINING),
)
"""Patterns for the commands that decide what is read."""
NOT_CONDITIONALS = {"iff", "ifthenelse"}


@dataclass(frozen=True)
class Command:
    """`\\name[option]{argument}`. For `\\begin` and `\\end`, the argument is the environment."""

    name: str
    file: Path
    line: int
    argument: str = ""
    option: str = ""

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"


class _Scanner:
    """A position in one file."""

    def __init__(self, file: Path, wanted: Iterable[str]) -> None:
        # Most commands are mathematics. Searching past them is several times faster than parsing.
        names = "|".join([*STRUCTURAL, *wanted])
        self._next = re.compile(rf"%.*|\\[\\%]|\\(?P<name>{names})(?![A-Za-z])")
        self.file, self.text = file, files.read_text(file, MAX_FILE_BYTES)
        self.walker = latexwalker.LatexWalker(self.text, LatexContextDb(), tolerant_parsing=True)
        self._state = self.walker.make_parsing_state()
        self.position = 0
        self._line, self._counted_to = 1, 0

    @property
    def line(self) -> int:
        self._line += self.text.count("\n", self._counted_to, self.position)
        self._counted_to = self.position
        return self._line

    def next_command(self) -> Command | None:
        """The next command that is wanted, or that decides what is read."""
        for found in self._next.finditer(self.text, self.position):
            if found["name"]:
                self.position = found.end()
                return Command(found["name"], self.file, self.line)
        return None

    def take(self, pattern: re.Pattern[str] | str) -> str:
        """Move past what matches here, if anything does, and return it."""
        found = re.compile(pattern).match(self.text, self.position)
        self.position = found.end() if found else self.position
        return found[0] if found else ""

    def group(self, opening: str = "{") -> str:
        """The text between the braces or brackets that come next, if they do, less comments."""
        self.take(SPACE_AND_COMMENTS)
        if not self.text.startswith(opening, self.position):
            return ""
        start, line, depth = self.position, self.line, 0
        while True:
            try:
                token = self.walker.get_token(
                    self.position, environments=False, parsing_state=self._state
                )
            except latexwalker.LatexWalkerEndOfStream:
                raise UsageError(f"{self.file}:{line}: this {opening} is never closed.") from None
            self.position = token.pos + token.len
            depth += (token.tok == "brace_open") - (token.tok == "brace_close")
            if depth == 0 and (opening == "{" or (token.tok, token.arg) == ("char", "]")):
                return COMMENT.sub("", self.text[start + 1 : self.position - 1]).strip()

    def skip_past(self, ending: str, opener: Command) -> None:
        end = self.text.find(ending, self.position)
        if end < 0:
            raise UsageError(f"{opener.place}: {ending} is missing.")
        self.position = end + len(ending)

    def skip_false_branch(self, opener: Command) -> None:
        depth = 1
        while command := self.next_command():
            opens = command.name.startswith("if") and command.name not in NOT_CONDITIONALS
            depth += opens - (command.name == "fi")
            if depth == 0 or (depth == 1 and command.name == "else"):
                return
        raise UsageError(f"{opener.place}: this \\iffalse has no \\fi.")

    def skip_arguments(self, count: int) -> None:
        """Move past `count` arguments, each a group or a macro, and the options between them."""
        self.take(r"\*")
        for _ in range(count):
            self.group("[")
            self.group("[")
            if not self.take(r"\\[A-Za-z@]+"):
                self.group()

    def skips(self, command: Command) -> bool:
        """Move past the text that `command` keeps from being typeset, and say if there is any."""
        if command.name == "begin" and command.argument in VERBATIM:
            self.skip_past(f"\\end{{{command.argument}}}", command)
        elif command.name == "verb":
            self.skip_past(self.take(r"\*?.")[-1:], command)
        elif command.name in ("url", "href"):
            self.take(r"\{[^}]*\}")  # A % in an address is no comment.
        elif command.name == "iffalse":
            self.skip_false_branch(command)
        elif command.name == "let":
            self.take(r"\\[A-Za-z@]+\s*=?\s*\\[A-Za-z@]+")
        elif command.name in ("def", "gdef"):
            self.take(r"[^{]*")
            self.group()
        elif command.name in DEFINING:
            self.skip_arguments(DEFINING[command.name])
        else:
            return False
        return True


@dataclass
class Document:
    """Reads the files of one document, which must all lie within `boundary`."""

    main: Path
    boundary: Path
    with_arguments: frozenset[str]
    """The commands whose option and argument are wanted."""
    without_arguments: frozenset[str]
    """The other commands that are wanted."""
    titled: set[str]
    """The environments whose option is wanted."""
    read: list[Path] = field(default_factory=list)
    """The files that have been read so far."""
    _in_preamble: bool = False

    def commands(self) -> Iterator[Command]:
        """The wanted commands, and each `\\begin` and `\\end`, in the order that TeX meets them."""
        return self._commands_of([self.main])

    def _commands_of(self, open_files: Sequence[Path]) -> Iterator[Command]:
        self.read.append(open_files[-1])
        scanner = _Scanner(open_files[-1], self.with_arguments | self.without_arguments)
        while (command := scanner.next_command()) and command.name != "endinput":
            name, file, line = command.name, command.file, command.line
            if name in ("begin", "end"):
                command = Command(name, file, line, scanner.group())
            if scanner.skips(command):
                continue
            if name == "documentclass" or command.argument == "document":
                self._in_preamble = name == "documentclass"
                if name == "end":
                    return
            elif name in ("input", "include"):
                wanted = scanner.group() or scanner.take(BARE_FILE_NAME)
                if path := self._locate(wanted, command, open_files):
                    yield from self._commands_of([*open_files, path])
            elif name in self.with_arguments:
                scanner.take(r"\*")
                option = scanner.group("[")
                yield Command(name, file, line, scanner.group(), option)
            elif name == "begin" and command.argument in self.titled:
                yield Command(name, file, line, command.argument, scanner.group("["))
            elif name in ("begin", "end", *self.without_arguments):
                yield command

    def _locate(self, wanted: str, command: Command, open_files: Sequence[Path]) -> Path | None:
        """As in TeX, a name is relative to the main file, and `.tex` may be left out."""
        places = (self.main.parent / name for name in (f"{wanted}.tex", wanted))
        path = next((place.resolve() for place in places if place.is_file()), None)
        if path is None and self._in_preamble:
            return None  # A preamble may read files that come with TeX.
        if path is None:
            fault = f"there is no such file in {self.main.parent}"
        elif not path.is_relative_to(self.boundary):
            fault = "that file is outside the project"
        elif path in open_files:
            fault = "that file is already being read"
        elif len(self.read) >= MAX_INPUTS or len(open_files) >= MAX_INPUT_DEPTH:
            fault = f"the limit is {MAX_INPUTS} inputs, nested {MAX_INPUT_DEPTH} deep"
        else:
            return path
        raise UsageError(f"{command.place}: cannot read \\{command.name}{{{wanted}}}: {fault}.")
