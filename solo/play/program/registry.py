"""How a command is registered, and the page of labelled rows that many of them answer with."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from solo.model.events import Event
from solo.narration.prose import renders

if TYPE_CHECKING:
    from solo.play.session import Session

Command = Callable[["Session", str], None]
COMMANDS: dict[str, Command] = {}
"""By verb. Each is given the rest of the line, and emits events on the session's game."""


def command(*verbs: str) -> Callable[[Command], Command]:
    def register(run: Command) -> Command:
        COMMANDS.update(dict.fromkeys(verbs, run))
        return run

    return register


def page(how: str, title: str, rows: Iterable[tuple[str, str]]) -> Event:
    """A row with no label is a paragraph, and one with no text is left out."""
    return {"type": "page", "how": how, "title": title, "rows": [row for row in rows if row[1]]}


@renders("page")
def _page(event: Event) -> tuple[str, str]:
    rows = (f"{label}: {text}" if label else text for label, text in event["rows"])
    return "table", "\n".join(filter(None, (event["title"], *rows)))
