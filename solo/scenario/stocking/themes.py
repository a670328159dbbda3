"""The themes in solo/content/themes, and which of them suits a piece of text."""

import re

from solo import content
from solo.dice.stream import Stream
from solo.errors import InputError
from solo.scenario.stocking.draft import Table


def theme_names() -> list[str]:
    return sorted(path.stem for path in (content.FOLDER / "themes").glob("*.toml"))


def theme_named(name: str) -> Table:
    if (wanted := name.strip().lower()) not in theme_names():
        raise InputError(f"there is no theme '{name}'; choose from {', '.join(theme_names())}")
    return content.data(f"themes/{wanted}")


def suited_theme(dice: Stream, *texts: str, besides: str = "") -> str:
    """The theme of the first telling word, so that a "Tomb of the Magus" is a crypt."""
    names = [name for name in theme_names() if name != besides]
    owners = {word: name for name in names for word in theme_named(name)["words"]}
    words = (word.removesuffix("s") for text in texts for word in re.findall(r"[a-z]+", text.lower()))
    return next((owners[word] for word in words if word in owners), dice.pick(names))
