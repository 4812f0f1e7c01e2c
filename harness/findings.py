"""What makes a command exit with status 1."""

from harness.frozen import Frozen


class Finding(Frozen):
    kind: str
    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    detail: str | None = None
    """Lines to show as they are, such as a difference between two statements."""

    @property
    def place(self) -> str:
        return ":".join(
            str(part) for part in (self.file, self.line, self.column) if part is not None
        )
