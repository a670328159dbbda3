"""A document that is neither HTML nor Markdown yet, and the two templates that make it one."""

import re
from pathlib import Path
from typing import Literal

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from msgspec import Struct

from solo.model.convert import CONTROL_CODES
from solo.narration.maps.svg import door_symbol
from solo.narration.markdown import literal

Format = Literal["html", "md"]


class Entry(Struct, frozen=True):
    """A bold label, brief facts in brackets, a text, and what belongs under it."""

    label: str
    text: str = ""
    facts: list[str] = []
    entries: list["Entry"] = []


class Section(Struct, frozen=True):
    title: str = ""
    number: int = 0
    facts: list[str] = []
    aloud: str = ""  # to be read to the players
    entries: list[Entry] = []
    table: list[tuple[str, ...]] = []  # the first row is the heading
    pictures: list[str] = []  # SVG, already escaped
    drawing: str = ""  # the same in characters
    legend: list[tuple[str, str]] = []  # marks on the pictures, with their meanings


class Chapter(Struct, frozen=True):
    title: str
    sections: list[Section]


class Document(Struct, frozen=True):
    title: str
    subtitle: str
    chapters: list[Chapter]
    credit: tuple[str, ...]


def rendered(document: Document, format: Format) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=format == "html",
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"md": literal, "fenced": _fenced, "symbol": door_symbol}
    return CONTROL_CODES.sub("", environment.get_template(f"key.{format}.jinja").render(document=document))


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
