"""Asks Lean what declarations say, and fingerprints that."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field

from harness import files, graph, names, progress
from harness.audit.audit import Audit
from harness.audit.results import PrintedStatement, Reference
from harness.errors import UsageError
from harness.frozen import Frozen
from harness.system import tools
from harness.system.workspace import ask_in_groups

MOST_SUBTERMS = 500_000
MOST_CHARACTERS = 20_000

Target = tuple[str, str]
"""A module, and the real name of a declaration in it."""


class Text(Frozen):
    """Terms in the canonical form of `Statements/Canonical.lean`."""

    lines: str
    """The text as Lean gives it, and its digest once it has been read."""
    mentions: tuple[str, ...]
    """The project's definitions that the text refers to by their place in this list."""


class Place(Frozen):
    name: str
    module: str
    line: int | None


class Constant(Place):
    of_type: Text
    whole: Text
    has_gap: bool
    """Whether its value holds a sorry that stands for data, and not for a proof."""
    is_proof: bool
    """Whether it is safe, and its type is a proposition."""
    is_claim: bool
    """Whether it is itself a proposition, with no parameters."""
    code: str
    text: str = ""
    doc: str = ""
    names: tuple[Place, ...] = ()


class TooLarge(Place, extra="forbid"):
    """All that Lean says of a constant with more than `MOST_SUBTERMS`."""


class Reply(Frozen):
    targets: tuple[str, ...]
    constants: dict[str, Constant | TooLarge]
    disproofs: tuple[bool, ...]


class Replies(Frozen):
    """The replies for all groups of modules. A constant's key holds its module and real name."""

    targets: list[tuple[Target, str]] = []
    constants: dict[str, Constant] = {}
    disproofs: list[tuple[Target, Target]] = []


@dataclass(frozen=True)
class Question:
    """What to ask Lean. The answer is kept under `topic` until the modules change."""

    topic: str
    targets: Sequence[Target]
    disproofs: Sequence[tuple[Target, Target]] = ()
    """Pairs of a target and a definition that it imports, which it may disprove."""
    printed: bool = False
    """Printing is slower, since it loads the notations of every import."""
    options: Mapping[str, object] = field(default_factory=dict)
    """Fields that replace those of the usual request."""


def _shortened(text: str) -> str:
    return text if len(text) <= MOST_CHARACTERS else f"{text[:MOST_CHARACTERS]} ⋯"


def _merge(reply: Reply, into: dict[str, Constant]) -> list[str]:
    """Add a reply's constants under their keys, and return the keys of its targets."""
    keys = {real: f"{constant.module}\n{real}" for real, constant in reply.constants.items()}

    def digested(text: Text) -> Text:
        return Text(lines=files.digest(text.lines), mentions=tuple(keys[m] for m in text.mentions))

    for real, constant in reply.constants.items():
        if isinstance(constant, TooLarge):
            raise UsageError(
                f"{constant.name}, in {constant.module}, is too large to lock: the limit is "
                f"{MOST_SUBTERMS:,} distinct subterms. Divide it into several definitions."
            )
        texts = {"of_type": digested(constant.of_type), "whole": digested(constant.whole)}
        into[keys[real]] = constant.model_copy(update=texts | {"text": _shortened(constant.text)})
    return [keys[real] for real in reply.targets]


def _ask(audit: Audit, question: Question) -> Replies:
    progress.step("Reading the statements")
    workspace = audit.workspace
    by_module = defaultdict(list)
    for target in sorted(set(question.targets)):
        by_module[target[0]].append(target)
    project = [module.quoted for module in workspace.untrusted_modules.values()]
    usual = {"project": project, "bare": False, "mostSubterms": MOST_SUBTERMS}
    found = Replies()

    def quoted(target: Target) -> Target:
        return names.quoted(names.parts_of(target[0])), target[1]

    def ask_of(modules: Sequence[str]) -> None:
        targets = [target for module in modules for target in by_module[module]]
        pairs = [pair for pair in question.disproofs if pair[0][0] in modules]
        request = {
            "targets": list(map(quoted, targets)),
            "disproofs": [(quoted(proof), quoted(claim)) for proof, claim in pairs],
            "print": question.printed,
        }
        answer = workspace.run_tool("Statements", {**usual, **request, **question.options})
        reply = Reply.model_validate_json(answer)
        found.targets.extend(zip(targets, _merge(reply, found.constants), strict=True))
        found.disproofs.extend(p for p, holds in zip(pairs, reply.disproofs, strict=True) if holds)

    ask_in_groups(list(by_module), ask_of)
    return found


class Statements:
    """Lean's answer to a question: the targets, and the project's definitions that they reach."""

    def __init__(self, audit: Audit, question: Question) -> None:
        self._audit = audit
        replies = _kept_or_asked(audit, question) if question.targets else Replies()
        self.constants = replies.constants
        self.keys = dict(replies.targets)
        self.disproofs = set(replies.disproofs)
        self._fingerprints: dict[frozenset[str], dict[str, str]] = defaultdict(dict)

    def _text(self, key: str, holes: Set[str]) -> Text:
        return self.constants[key].of_type if key in holes else self.constants[key].whole

    def below(self, key: str, holes: Set[str] = frozenset()) -> set[str]:
        """The definitions that a constant reaches. Of `holes`, only the types are followed."""
        return graph.reachable([key], lambda other: self._text(other, holes).mentions) - {key}

    def fingerprint(self, key: str, holes: frozenset[str] = frozenset()) -> str:
        """A digest of a constant's text, and of the fingerprints of all that it mentions."""
        known = self._fingerprints[holes]

        def unknown(other: str) -> list[str]:
            return [
                mention for mention in self._text(other, holes).mentions if mention not in known
            ]

        for group in graph.components([] if key in known else [key], unknown):
            known.update({member: self._digest_in_group(member, holes) for member in group})
        return known[key]

    def _digest_in_group(self, start: str, holes: frozenset[str]) -> str:
        """Constants that mention each other are numbered in the order that `start` meets them."""
        known = self._fingerprints[holes]
        met = graph.search(
            [start], lambda key: (m for m in self._text(key, holes).mentions if m not in known)
        )
        numbers = {key: number for number, key in enumerate(met)}
        texts = [(key in holes, self._text(key, holes)) for key in met]
        return files.digest(
            [
                [is_hole, text.lines, [known.get(m) or numbers[m] for m in text.mentions]]
                for is_hole, text in texts
            ]
        )

    def type_fingerprint(self, key: str) -> str:
        """The fingerprint of a constant's type alone."""
        text = self.constants[key].of_type
        return files.digest([text.lines, [self.fingerprint(mention) for mention in text.mentions]])

    def _places(self, keys: Iterable[str]) -> tuple[tuple[str, str], ...]:
        found = sorted((self.constants[key].name, self.constants[key].module) for key in keys)
        return tuple((module, name) for name, module in found)

    def definition(self, key: str) -> PrintedStatement:
        """A constant on its own, without what the definitions that it names mean."""
        constant, file = self.constants[key], self._audit.file
        return PrintedStatement(
            name=constant.name,
            module=constant.module,
            file=file(constant.module),
            line=constant.line,
            text=constant.text,
            doc=constant.doc.strip(),
            fingerprint=constant.whole.lines,
            definitions=self._places(set(constant.whole.mentions) - {key}),
            mentions=tuple(
                Reference(name=p.name, module=p.module, file=file(p.module), line=p.line)
                for p in constant.names
            ),
            code=constant.code,
        )

    def statement(self, key: str, holes: frozenset[str] = frozenset()) -> PrintedStatement:
        """A constant with all the definitions that it reaches."""
        reached = self._places(self.below(key, holes))
        whole = {"fingerprint": self.fingerprint(key, holes), "definitions": reached}
        return self.definition(key).model_copy(update=whole)


def _kept_or_asked(audit: Audit, question: Question) -> Replies:
    workspace = audit.workspace
    modules = sorted({module for module, _ in question.targets} & audit.modules.keys())
    key = [
        [question.targets, question.disproofs, question.options, MOST_SUBTERMS],
        [audit.modules[module].key for module in modules],
        sorted(workspace.untrusted_modules.keys() & audit.modules.keys()),
        tools.identity("Statements", workspace.toolchain),
    ]
    name = f"{question.topic}-printed" if question.printed else question.topic
    return files.cached(
        workspace.project.state / "statements" / name,
        Replies,
        lambda _: key,
        lambda: _ask(audit, question).model_dump_json(),
    )
