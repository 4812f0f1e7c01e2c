"""Docstrings as HTML."""

import pytest

from harness.report.formulas import MAX_LENGTH
from harness.report.prose import prose


def test_markdown_mathematics_and_lean():
    html = prose("**Bold**, `a <$> b $ c`, $x_1 * y_1 * z^⊤$ and $$\\frac12$$ here.\n\n$$\na\n$$")
    assert "<strong>Bold</strong>" in html
    assert "<code>a &lt;$&gt; b $ c</code>" in html
    assert "<msub><mi>x</mi><mn>1</mn></msub>" in html
    assert html.count('<math display="block">') == 2
    assert "<em>" not in html
    assert "untypeset" not in html


def test_a_prime_is_not_raised_twice():
    assert prose("$V^{π'}$").count("<msup>") == 1


@pytest.mark.parametrize("dollars", ["$", "$$"])
def test_a_formula_may_wrap_before_a_sign(dollars):
    html = prose(f"Then\n{dollars}a\n  + b\n- c{dollars} holds for $s$:\n- `$`\n- `$` at $5\n- $6")
    assert (html.count("<math"), html.count("<li>"), html.count("$")) == (2, 3, 4)


def test_prices_are_not_mathematics():
    assert prose("From $5 to $6.") == "<p>From $5 to $6.</p>\n"


def test_only_a_long_formula_breaks_and_only_at_its_outermost_signs():
    assert prose(r"$a_{i+1} \, \frac{b+c}{d} ≤ e$").count("<wbr>") == 1
    assert "<wbr>" not in prose("$t = 1$")


@pytest.mark.parametrize(
    ("latex", "reason"),
    [
        (r"\unknown{<b>}", "Unknown command"),
        (r"\frac1" * 100_000 + "2", f"at most {MAX_LENGTH}"),
        (r"\newcommand{\a}{" + r"\sqrt" * 300 + r"\a}\a", "expan"),
    ],
    ids=["unknown", "deep", "endless"],
)
def test_a_formula_that_cannot_be_typeset_is_shown_as_typed(latex, reason):
    html = prose(f"${latex}$")
    assert reason in html
    assert latex in html.striptags()


def test_only_web_addresses_become_links_and_nothing_is_embedded():
    html = prose("[a](https://example.invalid/a) ![b](https://example.invalid/b) [c](file:///c)")
    assert html.count("<a href=") == 2
    assert "<img" not in html
    assert "[c](file:///c)" in html


def test_a_long_displayed_formula_can_break_too():
    html = prose(r"$$\sum_i a_i + \sum_j b_j ≤ \frac12$$")
    assert (html.count('<math displaystyle="true">'), html.count("<wbr>")) == (3, 2)


@pytest.mark.parametrize("target", ["notes.md", "//example.invalid/a", "#part", "/etc/hosts"])
def test_a_link_to_what_the_site_lacks_leaves_its_words(target):
    assert prose(f"[*the* notes]({target})") == "<p><em>the</em> notes</p>\n"


def test_headings_rank_below_the_pages_own():
    assert prose("# Title") == "<h4>Title</h4>\n"
