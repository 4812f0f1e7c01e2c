"""Findings as the annotations of GitHub Actions."""

import os
from pathlib import Path

from harness.findings import Finding
from harness.literal import harmless

IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
IN_PROPERTY = IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def annotation(finding: Finding, project: Path, repository: Path) -> str:
    properties = {
        "file": finding.file and os.path.relpath(project / finding.file, repository),
        "line": finding.line,
        "title": f"harness: {finding.kind}",
    }
    head = ",".join(f"{k}={str(v).translate(IN_PROPERTY)}" for k, v in properties.items() if v)
    message = "\n".join(filter(None, [finding.message, finding.detail]))
    return "::" + harmless(f"error {head}::{message.translate(IN_MESSAGE)}")
