"""Help, hints, and the reasons for a ruling."""

from typing import TYPE_CHECKING

from solo import content
from solo.gm import words
from solo.narration.phrasing import phrases
from solo.play.program.registry import command, page

if TYPE_CHECKING:
    from solo.play.session import Session

_MOST_FOR_A_VERB = 6
_FIRST, _LAST = ("go", "examine"), ("cast", "use", "invoke", "leave")


@command("help")
def show_help(session: "Session", subject: str) -> None:
    topics = content.data("help")
    by_name = (name for name in topics if words.mentions(subject, name))
    by_word = (name for name, topic in topics.items() if words.mentions(subject, topic["words"]))
    name = next(by_name, None) or next(by_word, "basics")
    topic = topics[name]
    rows = [*(("", text) for text in topic["text"]), *((f"  {line}", meaning) for line, meaning in topic["examples"])]
    if name == "basics":
        rows.append(("", f"For more, type help and one of: {', '.join(list(topics)[1:])}."))
    session.game.events.append(page("help", f"{name.title()}: {topic['summary']}", rows))


@command("hint")
def hint(session: "Session", _: str) -> None:
    """Every kind of thing that can be done, with a few of each. Verbs that take the same objects share a row."""
    by_verb: dict[str, list[str]] = {}
    for choice in session.choices() or ("undo", "journal", "quit"):
        opening, about, topic = choice.partition(" about ")
        verb, _, rest = (opening + about.rstrip(), "", topic) if about else choice.partition(" ")
        by_verb.setdefault(verb, []).append(rest)
    by_objects: dict[str, list[str]] = {}
    for verb in sorted(by_verb, key=lambda verb: (verb not in _FIRST, verb in _LAST)):
        by_objects.setdefault(_some([each for each in by_verb[verb] if each]), []).append(verb)
    rows = [(f"  {', '.join(verbs)}", objects) for objects, verbs in by_objects.items() if objects]
    rows.append(("  or just" if rows else "  say", ", ".join(verb for verb in by_verb if "" in by_verb[verb])))
    if not session.question and not session.game.state.ending:
        rows.append(("", "You can also ask the GM a question, or describe a plan of your own."))
    session.game.events.append(page("hint", "You could:", rows))


def _some(objects: list[str]) -> str:
    rest = len(objects) - _MOST_FOR_A_VERB
    return ", ".join([*objects[:_MOST_FOR_A_VERB], f"and {rest} more"] if rest > 1 else objects)


@command("why")
def why(session: "Session", _: str) -> None:
    rulings = session.history[-1][0].why
    for text in rulings or ["The GM has not had to rule on anything yet."]:
        session.game.emit("ruled", text=text)
    for sign, reason in phrases()["reasons"].items():
        if any(sign in text for text in rulings):
            session.game.emit("listed", text=reason)
