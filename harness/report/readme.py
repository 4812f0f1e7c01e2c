"""The README.md files that introduce the project and its missions."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from markdown_it.token import Token

from harness import files
from harness.project.root import Project
from harness.report.prose import parse

MAX_README_BYTES = 2**20
TOKENS_IN_A_BLOCK = 3
"""A heading or a paragraph is its opening, its words and its closing."""


@dataclass(frozen=True)
class Readme:
    """A README in parts. Its first rule, a line `---`, divides the top of a page from the foot."""

    folder: str = ""
    """Its links start here. This is a path from the project's root."""
    title: str = ""
    top: Sequence[Token] = ()
    foot: Sequence[Token] = ()
    text: str = ""

    @property
    def headings(self) -> list[tuple[str, str]]:
        """The anchor and the words of each main heading in the top part."""
        return [
            (str(token.attrs["id"]), _words(self.top[index + 1]))
            for index, token in enumerate(self.top)
            if token.type == "heading_open" and token.tag <= "h2"
        ]


def _words(inline: Token) -> str:
    return "".join(child.content for child in inline.children or ())


def read_readme(project: Project, folder: Path) -> Readme:
    """The README.md in a folder. It is empty if it is absent, or lies outside the project."""
    path = folder / "README.md"
    if not (path.is_file() and path.resolve().is_relative_to(project.root)):
        return Readme(project.relative(folder))
    text = files.read_text(path, MAX_README_BYTES)
    tokens, title = parse(text), ""
    if tokens and tokens[0].tag == "h1":
        title, tokens = _words(tokens[1]), tokens[TOKENS_IN_A_BLOCK:]
    for number, heading in enumerate(token for token in tokens if token.type == "heading_open"):
        heading.attrSet("id", f"about-{number + 1}")
    rules = (index for index, token in enumerate(tokens) if token.type == "hr" and not token.level)
    rule = next(rules, len(tokens))
    return Readme(project.relative(folder), title, tokens[:rule], tokens[rule + 1 :], text)


def _is_decoration(inline: Token) -> bool:
    """Whether a paragraph is a row of badges, a picture or a piece of HTML."""
    return inline.content.startswith(("[![", "![", "<"))


def _opening(readme: Readme) -> Readme:
    """Only the plain paragraphs before the first heading, since the rest is for developers."""
    kept: list[Token] = []
    for index, token in enumerate(readme.top):
        if token.type == "heading_open" and kept:
            break
        is_paragraph = token.type == "paragraph_open" and not token.level
        if is_paragraph and not _is_decoration(readme.top[index + 1]):
            kept += readme.top[index : index + TOKENS_IN_A_BLOCK]
    return Readme(readme.folder, readme.title, kept)


def introduction(project: Project, mission_folders: Sequence[Path]) -> Readme:
    """The README of the folder that holds the missions, or else the opening of the project's."""
    if mission_folders:
        holder = Path(os.path.commonpath([folder.parent for folder in mission_folders]))
        if project.root in holder.parents and (readme := read_readme(project, holder)).text:
            return readme
    return _opening(read_readme(project, project.root))
