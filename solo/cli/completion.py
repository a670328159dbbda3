"""What Tab offers. It draws only on the choices and on what is in view, so it gives nothing away."""

from collections.abc import Iterator

from solo import content
from solo.gm import scope
from solo.narration.nouns import name_of
from solo.play import program
from solo.play.session import Session


def completions(session: Session, typed: str) -> Iterator[tuple[str, int]]:
    """Each completion, with the number of typed characters that it replaces."""
    line = typed.lstrip().lower()
    commands = [*session.choices(), *([*program.COMMANDS, "undo", "look"] if line else ())]
    whole = [command for command in dict.fromkeys(commands) if command.lower().startswith(line)]
    yield from ((command, len(line)) for command in whole)
    verb, space, rest = line.partition(" ")
    if not space:
        return
    game = session.game
    if verb == "help":
        names = list(content.data("help"))
    else:
        targets = [
            *scope.in_scope(game),
            *scope.known_rooms(game) * (verb == "go"),
            *scope.known_powers(game) * (verb in ("cast", "use")),
        ]
        names = list(dict.fromkeys(map(name_of, targets)))
    # The longest run of final words that begins a name, or any word of one, decides.
    words = rest.split(" ")
    for first in range(max(len(words) - 4, 0), len(words)):
        begun = " ".join(words[first:])
        if found := [name for name in names if f" {begun}" in f" {name.lower()}"]:
            offered = {command.lower() for command in whole}
            stem = line[: len(line) - len(begun)]
            yield from ((name, len(begun)) for name in found if stem + name.lower() not in offered)
            return
