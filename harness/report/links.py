"""Where things are in the site. Every address is relative, so the site works from any folder."""

from urllib.parse import quote

MISSIONS, SOURCES = FOLDERS = ("missions", "source")


def mission_page(mission: str) -> str:
    """A chapter's id is any LaTeX label, so a slash in it must not make a folder."""
    return f"{MISSIONS}/{mission.replace('%', '%25').replace('/', '%2F')}.html"


def source_page(file: str) -> str:
    return f"{SOURCES}/{file}.html"


def address(origin: str, page: str, anchor: str = "") -> str:
    """The address of `page`, or of an anchor in it, as seen from the page `origin`."""
    fragment = f"#{quote(anchor)}" if anchor else ""
    if page == origin and anchor:
        return fragment
    return "../" * origin.count("/") + quote(page) + fragment
