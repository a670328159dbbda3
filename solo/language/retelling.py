"""The player's own words, turned round so that the GM can say them back."""

import re

from solo import content
from solo.language.declarations import Declaration
from solo.language.frames import base_verb
from solo.language.words import fold


def as_deed(declaration: Declaration) -> str:
    """The deed in words that can follow "you"."""
    first, _, rest = (declaration.deed or declaration.text).partition(" ")
    persons = content.data("lexicon/forms")["second_person"]
    text = f"{base_verb(fold(first)) or first.lower()} {rest}".strip()
    return re.sub(r"\b\w+(?:['’]\w+)?", lambda word: str(persons.get(word[0].lower().replace("’", "'"), word[0])), text)
