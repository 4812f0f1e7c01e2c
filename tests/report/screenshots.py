"""Takes pictures of a site at a phone's width and at a desktop's, for a person to look at.

    python tests/report/screenshots.py SITE OUT [PAGE[#ANCHOR]...]

By default it takes the overview, the index, and each mission's top, graph and plots.
"""

import re
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

SCREENS = {"phone": (390, 1500), "desktop": (1280, 1500)}


def default_places(site):
    yield from ("index.html", "declarations.html", "files.html")
    for page in sorted(site.glob("missions/*.html")):
        yield from (f"missions/{page.name}{anchor}" for anchor in ("", "#graph", "#numeric"))


def main(site, out, places):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        for screen, (width, height) in SCREENS.items():
            tab = browser.new_page(viewport={"width": width, "height": height})
            for place in places or default_places(site):
                name = re.sub(r"\W+", "-", place.replace(".html", "").rpartition("/")[2])
                tab.goto(f"{site.as_uri()}/{place}")
                tab.screenshot(path=out / f"{name}-{screen}.png")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).absolute(), Path(sys.argv[2]), sys.argv[3:])
