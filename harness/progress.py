"""How the library says what it is doing. The CLI decides how that looks."""

import logging

log = logging.getLogger("harness")


def note(message: str) -> None:
    """Say something that should stay on the screen."""
    log.info("%s", message)


def step(activity: str, done: int = 0, total: int | None = None) -> None:
    """Say what is going on now, and how far along it is."""
    log.info("%s", activity, extra={"step": (done, total)})


def pause() -> None:
    """Clear the current step, because something else is about to use the terminal."""
    step("")
