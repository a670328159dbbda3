"""Every event that the source can emit has its words."""

import ast
from collections import Counter
from pathlib import Path

import pytest

import solo
import solo.play.session
import solo.play.writer  # between them, these register every renderer
from solo import content
from solo.model.things import Thing
from solo.narration.phrasing import fill, phrases
from solo.narration.prose import RENDERERS


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def emitted():
    for path in sorted(Path(solo.__file__).parent.rglob("*.py")):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if not isinstance(call, ast.Call) or not call.args:
                continue
            name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
            if name in ("Refusal", "Unclear"):
                yield from (("refused" if name == "Refusal" else "unclear", how) for how in literals(call.args[0]))
            elif name in ("emit", "confirm") and getattr(call.func.value, "id", "") != "click":
                hows = [how for each in call.keywords if each.arg == "how" for how in literals(each.value)]
                yield from ((type, how) for type in literals(call.args[0]) for how in hows or [None])


def test_every_event_has_a_phrase():
    events = set(emitted())
    assert len(events) > 200
    missing = [
        (type, how)
        for type, how in events
        if type not in RENDERERS
        and (
            type not in phrases()
            or (how and isinstance(entry := phrases()[type], dict) and not {how, "text"} & set(entry))
        )
    ]
    assert missing == []


def test_no_phrase_is_hidden_by_another_of_its_name():
    names = Counter(
        (type, how)
        for path in (content.FOLDER / "phrases").glob("*.toml")
        for type, entry in content.file(path).items()
        for how in (entry if isinstance(entry, dict) else [""])
    )
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize(
    ("template", "names", "text"),
    [
        ("{x:a} {x:is/are} here.", ["iron key"], "An iron key is here."),
        (
            "{x:a} {x:is/are} here.",
            ["torch", "torch", "string of pearls"],
            "Two torches and a string of pearls are here.",
        ),
        ("{x:a} {x:is/are} here.", ["boots"], "Some boots are here."),
        ("{x:a}", ["knife", "knife", "flask of oil", "flask of oil"], "Two knives and two flasks of oil"),
        ("You take {x}.", ["Ilse's ring"], "You take Ilse's ring."),
        ("You take {x:a}.", ["hourglass"], "You take an hourglass."),
        ("You take {x}.", ["{x} [bold]"], "You take the {x} [bold]."),
    ],
)
def test_articles_and_plurals(template, names, text):
    assert fill(template, {"x": [Thing(name=name) for name in names]}) == text
