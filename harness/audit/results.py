"""What an audit hands on to records and to the lock. Reading these needs no Lean."""

from harness.audit.states import assumption_key
from harness.frozen import Frozen


class Reference(Frozen):
    """A declaration of the project. It has a `file` unless it is a git dependency's."""

    name: str
    module: str
    file: str | None
    line: int | None


class PrintedStatement(Reference):
    """What a declaration says. `text`, `doc` and `mentions` are empty unless it was printed."""

    text: str
    doc: str
    fingerprint: str
    definitions: tuple[tuple[str, str], ...] = ()
    """The module and name of each project definition that it reaches.

    A definition that is only given as part of other statements has those that it names itself,
    and its fingerprint leaves out what they mean.
    """
    mentions: tuple[Reference, ...] = ()
    """The project's names that occur in it, fields and constructors too."""
    code: str = ""
    """Why the code that runs is not this definition, if it is not: "is partial", for example."""


class Origin(Frozen):
    """A place in the sources that keeps other declarations from being proved."""

    name: str
    label: str
    """The name, with the module if it is private or has namesakes."""
    module: str
    file: str | None = None
    line: int | None = None
    own: bool = True
    """False for a dependency's."""
    users: str = ""

    @property
    def used_by(self) -> str:
        return f" It is used by {self.users}." if self.users else ""


class Sorry(Origin):
    """A declaration or example that contains a sorry."""

    namesakes: tuple[str, ...] = ()
    """The other modules that declare its name."""


class Assumption(Origin):
    """An axiom beyond the standard three, or a declaration whose proof trusts the compiler."""

    trusts_compiler: bool = False
    statement: PrintedStatement

    @property
    def key(self) -> str:
        return assumption_key(self.name, self.statement.fingerprint, self.trusts_compiler)
