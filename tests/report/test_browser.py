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
FRACTION = "\\frac{" + "a+" * 30 + "b}2"
TOO_WIDE = f"${FRACTION}$\n\n$${FRACTION}$$\n\n- ${FRACTION}$\n\n| a |\n| - |\n| ${FRACTION}$ |"
CUT_OFF = """all => all
    .filter(e => e.scrollWidth > e.clientWidth + 1 && getComputedStyle(e).overflowX != "visible")
    .map(e => [e.tagName, getComputedStyle(e, "::before").display])"""
CUES = """all => all.map(e => getComputedStyle(e, "::before"))
    .filter(cue => cue.content.includes("sideways") && cue.display != "none").length"""
SMALLEST_LETTERS = """all => Math.min(...all
    .filter(e => [...e.childNodes].some(n => n.nodeType == 3 && n.data.trim()))
    .filter(e => e.checkVisibility() && !e.closest("math, title"))
    .map(e => parseFloat(getComputedStyle(e).fontSize) * (e.getScreenCTM?.().a ?? 1)))"""
NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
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
    step = {"id": "step", "statement": {"doc": "By Hölder's inequality."}}
    wide = [{"id": f"lemma{n}", "uses": ("one/step",)} for n in range(8)]
    files = {"Demo/Common.lean": f"/-! # {MARKUP} -/\n-- {MARKUP}\n"}
    files |= {"Demo/one/README.md": f"{DOC}\n\n{TOO_WIDE}", "Demo/README.md": f"# {MARKUP}\n{DOC}"}
    demo = recorded({"one": [step, goal, *wide]}, title=MARKUP, files=files)
    return {place: page.path.as_uri() for place, page in site(demo, "--no-check").items()}


def test_text_stays_text_and_no_request_leaves_the_disk(pages, tab):
    assert len(pages) == 5
    for place, address in pages.items():
        tab.goto(address)
        assert MARKUP in tab.inner_text("body")
        assert tab.locator("img, [onerror], [href^=javascript]").count() == 0
        assert tab.locator("script").count() == (place == "declarations.html")
        assert tab.evaluate("window.ran") is None
    assert tab.complaints == []
    assert {url.partition(":")[0] for url in tab.asked} == {"file"}


@pytest.mark.parametrize("place", ["index.html", "declarations.html"])
def test_the_policy_would_stop_a_script_that_got_into_a_page(pages, tab, tmp_path, place):
    page = tmp_path / "demo/site" / place
    page.write_text(page.read_text().replace("<body>", f"<body>{SCRIPT}"))
    tab.goto(pages[place])
    assert tab.evaluate("window.ran") is None
    assert any("Content Security Policy" in complaint for complaint in tab.complaints)


def test_links_lead_from_the_overview_through_the_graph_to_a_line_and_back(pages, tab):
    tab.goto(pages["index.html"])
    tab.click(".summary h2 a")
    tab.click(".node.ready")
    tab.click(":target .under a")
    assert MARKUP in tab.inner_text(".line:target")
    tab.click(".stated a:has(.sorry)")
    assert tab.get_attribute(":target", "id") == "item-main"


def test_the_search_works_from_disk_and_from_any_page(pages, tab):
    tab.goto(pages["source/Demo/Common.lean.html"])
    tab.fill("[name=q]", "INEQUALITY holder")
    with tab.expect_navigation():
        tab.press("[name=q]", "Enter")
    assert tab.locator(".entry:visible code").all_inner_texts() == ["step"]
    assert tab.inner_text("output") == "1 entry has all of these words."
    tab.fill("[name=q]", f"{MARKUP} absent")
    assert tab.locator(".entry:visible, .group:visible, img").count() == 0
    assert tab.inner_text("output").startswith("No entries")
    tab.fill("[name=q]", "")
    assert tab.locator(".entry[hidden], .group[hidden]").count() == 0
    assert tab.complaints == []


def test_the_index_reads_without_its_script(pages, browser):
    tab = browser.new_page(java_script_enabled=False)
    tab.goto(pages["declarations.html"] + "?q=absent")
    assert "By Hölder's inequality." in tab.inner_text("main")
    assert "needs scripts" in tab.inner_text("main")
    tab.close()


def test_on_a_phone_text_is_legible_and_whatever_is_cut_off_says_so(pages, tab):
    tab.set_viewport_size({"width": 390, "height": 700})
    cut_off = {}
    for place, address in pages.items():
        tab.goto(address)
        tab.evaluate(NEXT_FRAME)
        assert tab.evaluate("document.documentElement.scrollWidth") == 390
        assert tab.eval_on_selector_all("body *", SMALLEST_LETTERS) > 10.9
        cut_off[place] = tab.eval_on_selector_all("body *", CUT_OFF)
        assert tab.eval_on_selector_all("body *", CUES) == len(cut_off[place])
    too_wide = [[tag, "block"] for tag in ("P", "P", "UL", "TABLE", "DIV")]
    assert cut_off.pop("missions/one.html") == too_wide
    assert not any(cut_off.values())


def test_dark_swaps_ink_and_paper(pages, tab):
    def brightness(scheme):
        tab.emulate_media(color_scheme=scheme)
        colours = tab.eval_on_selector("body", LOOKS)
        return [sum(map(int, colour[4:-1].split(","))) // 3 for colour in colours]

    tab.goto(pages["missions/one.html"])
    (ink, paper), (dark_ink, dark_paper) = brightness("light"), brightness("dark")
    assert max(ink, dark_paper) < 60 < 200 < min(paper, dark_ink)
