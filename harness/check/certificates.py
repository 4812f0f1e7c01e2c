"""Has Lean prove that counterexamples refute their statements, in `lean/Certificates.lean`."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from harness import files, names, progress
from harness.check.cache import ResultCache
from harness.check.export import SourceFile, sparing
from harness.check.results import CheckResult
from harness.check.selection import Row
from harness.check.sources import Lean
from harness.check.tactics import METHOD
from harness.errors import CannotRunError
from harness.frozen import Frozen
from harness.numeric.results import Binding
from harness.system import process, tools
from harness.system.workspace import ToolError, ask_in_groups

PROOF_IN_VALUE = "by first | decide | norm_num"
"""How the evaluator writes a proof that is part of a value, as in a subtype."""


class Attempt(Frozen):
    """The outcome of a search, as the cache keeps it."""

    certificate: str | None


@dataclass(frozen=True)
class _Question:
    row: Row
    source: SourceFile
    counterexample: Mapping[str, object]
    """A `Counterexample` of the Lean source."""


def can_certify(lean: Lean, row: Row, result: CheckResult) -> bool:
    """Whether Lean read this statement in this run, and it failed at known values."""
    return (
        row.statement in lean.origins
        and result.has_failed
        and not row.is_erratum
        and bool(result.bindings or result.inner_bindings or not result.counterexample)
    )


def _terms(bindings: Sequence[Binding]) -> list[str | None]:
    """A proof inside a value becomes one more goal, so that only imported tactics are used."""
    return [b.source and b.source.replace(PROOF_IN_VALUE, "?_") for b in bindings]


def _question(lean: Lean, row: Row, result: CheckResult) -> _Question:
    assert row.statement
    values = {"values": _terms(result.bindings), "innerValues": _terms(result.inner_bindings)}
    return _Question(row, lean.origins[row.statement], {"name": row.statement.name, **values})


def _ask(lean: Lean, questions: Sequence[_Question]) -> dict[Row, Attempt]:
    """Run Lean once."""
    by_file = defaultdict(list)
    for question in questions:
        by_file[question.source].append(question)
    request = {
        "files": [source.as_request() for source in by_file],
        "counterexamples": [[q.counterexample for q in own] for own in by_file.values()],
        "method": METHOD,
    }
    reply = json.loads(lean.workspace.run_tool("Certificates", request, lean.stand_ins))
    return {
        question.row: Attempt(certificate=text)
        for own, texts in zip(by_file.values(), reply, strict=True)
        for question, text in zip(own, texts, strict=True)
    }


def _note_failure(question: _Question, _: ToolError) -> None:
    progress.note(f"Lean failed while it tried to confirm that {question.row.name} is false.")


def _keys(lean: Lean, imports: Sequence[str], questions: Sequence[_Question]) -> dict[Row, object]:
    """A certificate holds until its file changes, or anything that the file imports."""
    workspace = lean.workspace
    imported = [workspace.local_files[module.name] for module in lean.local_closure(imports)]
    shared = [
        tools.identity("Certificates", workspace.toolchain),
        METHOD,
        workspace.versions,
        lean.project.digests([*workspace.configuration, *imported]),
    ]
    return {
        q.row: [shared, files.file_digest(q.source.path), q.row.statement.digest, q.counterexample]
        for q in questions
        if q.row.statement
    }


def certificates(lean: Lean, failures: Mapping[Row, CheckResult]) -> dict[Row, str]:
    """The certificates that Lean finds. One process serves all the files with the same imports."""
    cache = ResultCache(lean.project)
    questions = [_question(lean, row, result) for row, result in failures.items()]
    keys: dict[Row, object] = {}
    attempts: dict[Row, Attempt] = {}
    groups = []
    for imports, sources in lean.by_imports(list({q.source: 0 for q in questions})).items():
        own = [question for question in questions if question.source in sources]
        keys |= _keys(lean, imports, own)
        attempts |= {q.row: kept for q in own if (kept := cache.get(keys[q.row], Attempt))}
        if unanswered := [question for question in own if question.row not in attempts]:
            groups.append(unanswered)
    if groups and _has_tool(lean):
        count = names.count(sum(map(len, groups)), "counterexample")
        progress.step(f"Asking Lean to confirm {count}")
        ask = sparing(partial(_ask, lean), _note_failure)
        jobs = [partial(ask_in_groups, group, ask) for group in groups]
        for reply in (reply for replies in process.overlap(jobs) for reply in replies if reply):
            attempts |= reply
            for row, attempt in reply.items():
                cache.put(keys[row], attempt)
    return {row: attempt.certificate for row, attempt in attempts.items() if attempt.certificate}


def _has_tool(lean: Lean) -> bool:
    """The verdicts stand without certificates, so a tool that does not compile only gets a note."""
    try:
        tools.executable("Certificates", lean.workspace.toolchain)
    except CannotRunError as error:
        progress.note(f"Lean cannot confirm the counterexamples. {error}")
        return False
    return True
