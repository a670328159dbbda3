"""Questions put to the player before a game begins, with no terminal in sight."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple, TypeVar

from solo.errors import InputError
from solo.model.terms import slug

T = TypeVar("T")
Ask = Callable[[str], str]
"""Puts a prompt, and returns the line typed."""
Tell = Callable[[str], None]

LONGEST_ANSWER = 1000


class Interview(NamedTuple):
    ask: Ask
    tell: Tell

    def question(self, prompt: str, read: Callable[[str], T]) -> T:
        """What `read` makes of the answer. If it raises InputError, the player is told why and asked again."""
        while True:
            answer = "".join(filter(str.isprintable, " ".join(self.ask(prompt).split()))).strip()
            try:
                if len(answer) > LONGEST_ANSWER:
                    raise InputError(f"an answer can be at most {LONGEST_ANSWER} characters long")
                return read(answer)
            except InputError as error:
                self.tell(_sentence(str(error)))


def _sentence(message: str) -> str:
    """An error as a sentence. One that starts with a file's name is left as it is."""
    if not message.split()[0].isalpha():
        return message
    return message[0].upper() + message[1:] + ("" if message[-1] in ".?" else ".")


def meant(answer: str, options: Collection[str]) -> str | None:
    """The option that an answer names: in full, in the plural, or by a beginning that no other shares."""
    word = slug(answer.strip(".!\"'")).removeprefix("the-").removeprefix("an-").removeprefix("a-")
    for form in (word, word.removesuffix("s"), word.removesuffix("es")):
        if form in options:
            return form
    begun = [option for option in options if option.startswith(word)]
    return begun[0] if word and len(begun) == 1 else None


def mentioned(answer: str, options: Collection[str]) -> list[str]:
    """The options that a sentence names, in its own order: "a druid, please"."""
    said = f"-{slug(re.sub(r'[.,!?&]', ' ', answer))}-"
    return sorted((each for each in options if f"-{each}-" in said), key=lambda each: said.index(f"-{each}-"))
