"""Where things are in the site. Every address is relative, so the site works from any folder."""

from urllib.parse import quote

MISSIONS, SOURCES = FOLDERS = ("missions", "source")


def mission_page(mission: str) -> str:
    return f"{MISSIONS}/{mission}.html"


def source_page(file: str) -> str:
    return f"{SOURCES}/{file}.html"


def address(origin: str, page: str, anchor: str = "") -> str:
    """The address of `page`, or of an anchor in it, as seen from the page `origin`."""
    fragment = f"#{quote(anchor)}" if anchor else ""
    if page == origin and anchor:
        return fragment
    return "../" * origin.count("/") + quote(page) + fragment
