"""What the site takes from the project's README.md files."""

import pytest

from harness.report.readme import MAX_README_BYTES

GOAL = {"id": "main", "kind": "goal", "statement": {"doc": "The claim."}}
README = """\
    # The paper again

    ## Notation

    | paper | Lean |
    | --- | --- |
    | $x$ | `main` |

    See [the file](Main.lean), [the other](../two/README.md), [it](/Demo/two) and [no page](a.py).

    ---

    ## Thanks
    """


def test_a_missions_readme_opens_its_page_and_what_follows_the_rule_closes_it(recorded, site):
    files = {"Demo/one/README.md": README, "Demo/one/Main.lean": ""}
    page = site(recorded({"one": [GOAL], "two": []}, files=files), "--no-check")[
        "missions/one.html"
    ]
    assert page.text.index("paper Lean") < page.text.index("The claim.") < page.text.index("Thanks")
    assert "The paper again" not in page.text
    assert page.addresses("Notation") == ["#about-1"]
    assert page.addresses("the file") == ["../source/Demo/one/Main.lean.html"]
    assert page.addresses("the other") == page.addresses("it") == ["../missions/two.html"]
    assert (page.addresses("no page"), "no page" in page.text) == ([], True)


def test_a_readme_reads_the_same_as_windows_saves_it(recorded, site):
    def page(readme, folder):
        demo = recorded({"one": [GOAL]}, files={"Demo/one/README.md": readme}, folder=folder)
        return site(demo, "--no-check")["missions/one.html"].text.replace(folder, "")

    plain = "# Title\n\n$$a\n+ b$$\n\n---\n\nEnd\n"
    assert page(plain.replace("\n", "\r\n").encode("utf-8-sig"), "windows") == page(plain, "unix")


def test_the_overview_shows_the_readme_of_the_folder_that_holds_the_missions(recorded, site):
    files = {"Demo/README.md": "# Our papers\n\n## Authors\n\nWe did.", "README.md": "Install it."}
    text = site(recorded({"one": [GOAL]}, files=files), "--no-check")["index.html"].text
    assert "Our papers Authors We did." in text
    assert "Install it." not in text
    for kind in ("goal", "milestone", "extra", "erratum"):
        assert kind in text.partition("How to read this")[2]


def test_or_else_the_opening_of_the_projects_readme(recorded, site):
    badge = "[![Build](https://example.invalid/b.svg)](https://example.invalid)"
    readme = f'# Demo\n\n{badge}\n\n<img src="logo">\n\nIt proves things.\n\n## Install\n\nRun it.'
    text = site(recorded({"one": [GOAL]}, files={"README.md": readme}), "--no-check")[
        "index.html"
    ].text
    assert "Demo It proves things." in text
    assert not {"Build", "<img", "Install", "Run"} & set(text.split())


def test_a_readme_that_links_out_of_the_project_is_not_published(recorded, site, tmp_path):
    (tmp_path / "private.md").write_text("private words")
    demo = recorded({"one": [GOAL]})
    for folder in ("", "Demo", "Demo/one"):
        (demo.root / folder / "README.md").symlink_to(tmp_path / "private.md")
    assert not any("private" in page.path.read_text() for page in site(demo).values())


@pytest.mark.parametrize(
    ("readme", "cause"),
    [(b"\xff\xfe", "not UTF-8"), (b"a" * (MAX_README_BYTES + 1), "limit")],
    ids=["encoding", "size"],
)
def test_an_unreadable_readme_is_named(recorded, readme, cause):
    ran = recorded({"one": [GOAL]}, files={"Demo/one/README.md": readme}).run("report")
    assert (ran.code, cause in ran.said, "README.md" in ran.said) == (2, True, True)
