"""Projects with one mission, `m`."""

import json

import pytest


def mission_file(*items):
    """Each item is its id, its kind, its declarations, and perhaps a dictionary of more keys."""
    tables = [
        {"id": name, "kind": kind, "declarations": declarations, **(more[0] if more else {})}
        for name, kind, declarations, *more in items
    ]
    texts = ("".join(f"{k} = {json.dumps(v)}\n" for k, v in table.items()) for table in tables)
    return "[[items]]\n".join(['id = "m"\ntitle = "M"\n', *texts])


@pytest.fixture
def mission(project):
    """Makes a project from its files and its items. By default the one item is `goal`."""

    def make(files, *items):
        demo = project(files)
        demo.list_items = lambda *items: demo.write({"Demo/mission.toml": mission_file(*items)})
        demo.items = lambda: {
            item["id"]: item for m in demo.json("status").json["missions"] for item in m["items"]
        }
        demo.item_states = lambda: {name: item["state"] for name, item in demo.items().items()}
        return demo.list_items(*(items or [("goal", "goal", "goal")]))

    return make
