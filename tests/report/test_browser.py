"""The site in headless Chromium, opened from disk."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")

SCRIPT = "<script>window.ran = 1</script>"
MARKUP = f'"></title></text></svg></pre>{SCRIPT}<img src=x onerror="window.ran = 1">'
DOC = "\n\n".join(
    [
        MARKUP,
        f"$\\text{{{SCRIPT}}}$ and $\\wrong {MARKUP}$ and `{MARKUP}`",
        "[link](javascript:window.ran=1) ![image](https://example.invalid/a.png)",
        "$\\href{javascript:window.ran=1}{x}$",
        f"```{MARKUP}\n{MARKUP}\n```",
        "$" + " + ".join(f"x_{n}" for n in range(40)) + "$",
    ]
)
LOOKS = "e => ['color', 'backgroundColor'].map(name => getComputedStyle(e)[name])"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])


@pytest.fixture
def tab(browser):
    """A tab that notes its requests, and lets none but those for files go out."""
    page = browser.new_page()
    page.asked, page.complaints = [], []
    page.on("request", lambda request: page.asked.append(request.url))
    page.on("console", lambda message: page.complaints.append(message.text))
    page.route(lambda url: not url.startswith("file://"), lambda route: route.abort())
    yield page
    page.close()


@pytest.fixture
def pages(recorded, site):
    statement = {"name": MARKUP, "text": MARKUP, "doc": DOC, "definitions": [(MARKUP, MARKUP)]}
    goal = {"id": "main", "kind": "goal", "title": MARKUP, "statement": statement}
    goal |= {"state": "sorry", "uses": ("one/step",), "blockers": (MARKUP,), "waive": MARKUP}
    files = {"Demo/Common.lean": f"\n-- {MARKUP}\n"}
    demo = recorded({"one": [{"id": "step"}, goal]}, title=MARKUP, files=files)
    return {place: page.path.as_uri() for place, page in site(demo, "--no-check").items()}


def test_text_stays_text_and_no_request_leaves_the_disk(pages, tab):
    assert len(pages) == 3
    for address in pages.values():
        tab.goto(address)
        assert MARKUP in tab.inner_text("body")
        assert tab.locator("script, img, [onerror], [href^=javascript]").count() == 0
        assert tab.evaluate("window.ran") is None
    assert tab.complaints == []
    assert {url.partition(":")[0] for url in tab.asked} == {"file"}


def test_the_policy_would_stop_a_script_that_got_into_a_page(pages, tab, tmp_path):
    page = tmp_path / "demo/site/index.html"
    page.write_text(page.read_text().replace("<body>", f"<body>{SCRIPT}"))
    tab.goto(pages["index.html"])
    assert tab.evaluate("window.ran") is None
    assert any("Content Security Policy" in complaint for complaint in tab.complaints)


def test_links_lead_from_the_overview_through_the_graph_to_a_line(pages, tab):
    tab.goto(pages["index.html"])
    tab.click(".summary h2 a")
    tab.click(".node.ready")
    tab.click(":target .under a")
    assert MARKUP in tab.inner_text(".line:target")


def test_a_phone_needs_no_scrolling_sideways(pages, tab):
    tab.set_viewport_size({"width": 340, "height": 700})
    for address in pages.values():
        tab.goto(address)
        wide = "all => all.filter(e => e.scrollWidth > e.clientWidth).length"
        assert tab.eval_on_selector_all("html, .prose, pre.lean", wide) == 0


def test_dark_swaps_ink_and_paper(pages, tab):
    def brightness(scheme):
        tab.emulate_media(color_scheme=scheme)
        colours = tab.eval_on_selector("body", LOOKS)
        return [sum(map(int, colour[4:-1].split(","))) // 3 for colour in colours]

    tab.goto(pages["missions/one.html"])
    (ink, paper), (dark_ink, dark_paper) = brightness("light"), brightness("dark")
    assert max(ink, dark_paper) < 60 < 200 < min(paper, dark_ink)
