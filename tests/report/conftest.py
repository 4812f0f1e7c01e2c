"""Projects whose records are written by hand, so that most tests of the site need no Lean."""

import json
from collections import defaultdict
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest

from harness.audit.results import PrintedStatement
from harness.missions import store
from harness.missions.record import Coverage, ItemResult, MissionRecord, ModuleIndex
from harness.project.root import CONFIGURATION, Project

FACTS = {
    "proved": {"axioms": ("propext",)},
    "sorry": {"axioms": ("sorryAx",), "sorries": ("Demo/Common.lean:2",)},
    "inherits-sorry": {"axioms": ("sorryAx",)},
    "untrusted": {"axioms": ("cheat",)},
    "planned": {},
}


def printed(name, fields=()):
    usual = {"name": name, "module": "Demo.Common", "file": "Demo/Common.lean", "line": 2}
    usual |= {"text": f"{name} : True", "doc": "", "fingerprint": ""}
    return PrintedStatement(**usual | dict(fields))


def item_result(id, kind="milestone", state="proved", title="", statement=(), **fields):
    stated = {"declarations": (id,), "statements": (printed(id, statement),)}
    fields = ({"declarations": ()} if state == "planned" else stated) | fields
    return ItemResult(id=id, kind=kind, state=state, title=title, **FACTS[state] | fields)


def mission_file(id, title, items):
    rows = [{"id": i.id, "kind": i.kind, "title": i.title} for i in items]
    rows = [row | {"declarations": i.declarations} for row, i in zip(rows, items, strict=True)]
    tables = ("".join(f"{key} = {json.dumps(v)}\n" for key, v in row.items()) for row in rows)
    return "[[items]]\n".join([f'id = "{id}"\ntitle = {json.dumps(title)}\n', *tables])


def index_of(items, others):
    """A module for each file in which something is declared."""
    stated = [(statement, item.state) for item in items for statement in item.statements]
    entries = defaultdict(list)
    for statement, state in [*stated, *((other, "proved") for other in others)]:
        fields = statement.model_dump(include={"name", "line", "doc"})
        entries[statement.module, statement.file].append(
            {**fields, "kind": "theorem", "state": state}
        )
    return [
        ModuleIndex(name=m, file=file, declarations=held) for (m, file), held in entries.items()
    ]


@pytest.fixture
def recorded(project):
    """Makes a project from {mission: [the arguments of `item_result`, …]}."""

    def make(missions, title="A paper", files=(), folder="demo", definitions=()):
        results = {id: [item_result(**item) for item in items] for id, items in missions.items()}
        typed = {f"Demo/{id}/mission.toml": mission_file(id, title, results[id]) for id in results}
        common = {"Demo/Common.lean": "\ntheorem a : True := sorry\n"}
        sandbox = project(common | typed | dict(files), folder)
        found = Project(sandbox.root)
        others = [printed(fields["name"], fields) for fields in definitions]
        index = index_of([item for items in results.values() for item in items], others)
        for mission in found.missions:
            is_first = mission is found.missions[0]
            inputs = found.digests([*CONFIGURATION, *common, *found.mission_files(mission)])
            record = MissionRecord(
                **mission.model_dump(include={"id", "title", "source"}),
                replayed=True,
                versions={"lean": "4.33.0"},
                items=results[mission.id],
                definitions=others,
                libraries=["Demo"] * is_first,
                covers=Coverage(inputs=inputs, modules=index * is_first),
            )
            store.write(store.record_file(mission), record)
        return sandbox

    return make


class Html(HTMLParser):
    """A page's words, and the attributes of its elements."""

    def __init__(self, path):
        super().__init__()
        self.path, self.elements, self.words = path, [], []
        self.anchors, self.in_anchor = [], False
        self.feed(path.read_text())
        self.text = " ".join("".join(self.words).split())

    def handle_starttag(self, tag, attributes):
        self.elements.append({"tag": tag, **dict(attributes)})
        if tag == "a":
            self.in_anchor = True
            self.anchors.append(["", dict(attributes)["href"]])

    def handle_endtag(self, tag):
        self.in_anchor &= tag != "a"

    def handle_data(self, data):
        self.words.append(data)
        if self.in_anchor:
            self.anchors[-1][0] += data

    def having(self, *classes):
        return [e for e in self.elements if set(classes) <= set(e.get("class", "").split())]

    def addresses(self, words):
        """Where the links lead whose text is exactly `words`."""
        return [address for text, address in self.anchors if text.strip() == words]

    @property
    def states(self):
        return {e["id"].removeprefix("item-"): e["data-state"] for e in self.having("item")}

    @property
    def links(self):
        """Each link into the site, as a file and an anchor."""
        for element in self.elements:
            if not element.get("href", "data:").startswith(("data:", "https:")):
                file, _, anchor = element["href"].partition("#")
                yield (
                    (self.path.parent / (unquote(file) or self.path.name)).resolve(),
                    unquote(anchor),
                )


@pytest.fixture
def site():
    """Writes a project's site, checks that every link leads somewhere, and gives the pages."""

    def write(sandbox, *options):
        ran = sandbox.run("report", *options)
        assert ran.code == 0, ran.said
        out = sandbox.root / "site"
        pages = {path: Html(path) for path in out.rglob("*.html")}
        anchors = {(path, e.get("id")) for path, page in pages.items() for e in page.elements}
        for file, anchor in (link for page in pages.values() for link in page.links):
            assert (file, anchor) in anchors if anchor else file.is_file()
        return {path.relative_to(out).as_posix(): page for path, page in pages.items()}

    return write
