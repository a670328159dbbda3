"""A scenario's words, and a player's, stay words wherever they are shown."""

import json
import re
from html.parser import HTMLParser

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from solo.cli.main import main
from solo.cli.screen import Screen
from solo.play.session import Session
from solo.scenario.reading import loads

SAMPLES = {
    "rich markup and braces": "[/x] [blink]b[/blink] :skull: {0} {who.__class__} {{7*7}} {% x %} %s {",
    "escape codes": "\x1b]0;title\x07\x1b[2J\x9b31m",
    "HTML and Markdown": "``` ![i](x.png) [l](lure) ~~s~~ </title></svg>\"'><marquee onstart=x>m</marquee>",
}
TEMPLATE = """
title = @title
intro = @intro
credit = @credit
[rooms.hall]
name = @hall
text = @text
notes = @notes
sound = @sound
light = "bright"
entrance = true
traits = [@trait]
details.wall = @wall
exits.north = { to = "den", door = @door }
[rooms.den]
name = @den
light = "bright"
[things.bell]
in = "hall"
name = @bell
text = @chime
writing = @writing
value = 5
on = { do = "ring", success = @rung }
[traps.pit]
in = "hall"
name = @pit
clue = @clue
hidden = 0
failure = @fell
[creatures.hermit]
in = "hall"
kind = "commoner"
name = @hermit
attitude = "friendly"
greeting = @greeting
topics.bell = @topic
[creatures.rat]
in = "den"
kind = "giant-rat"
name = @rat
attitude = "hostile"
[goals.done]
text = @goal
when = "in den and carrying bell"
say = @won
ending = "victory"
"""
LINES = (
    "examine bell", "read bell", "ring bell", "listen", "examine wall", "talk to hermit", "ask hermit about bell",
    "note @", "say @", "is @ here?", "take @", "I juggle @", "map", "goals", "hint", "north", "attack rat", "undo",
    "undo", "take bell", "inventory", "north", "map", "recap", "journal",
)  # fmt: skip
CONTROL_CODES = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@pytest.fixture(params=SAMPLES)
def sample(request):
    return SAMPLES[request.param]


@pytest.fixture
def toml(sample):
    return re.sub(r"@(\w+)", lambda slot: json.dumps(f"{sample} {slot[1]}"), TEMPLATE)


@pytest.fixture
def solo(toml, sample, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "odd.toml").write_text(toml, encoding="utf-8")

    def run(command):
        typed, environment = "\n".join(LINES).replace("@", sample), {"SOLO_DEBUG": "1", "SOLO_HOME": str(tmp_path)}
        result = CliRunner().invoke(main, command, typed, environment, catch_exceptions=False, color=True)
        assert result.exit_code == 0, result.output
        return result.output

    return run


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.markup, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.markup |= {
            tag,
            *(name for name, _ in attributes),
            *(value for name, value in attributes if name == "href"),
        }

    def handle_data(self, data):
        self.text += data


def is_shown(sample, text):
    return bool(CONTROL_CODES.search(sample)) or f"{sample} hall" in " ".join(text.split())


def test_on_a_colour_terminal(toml, sample, capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    session, screen = Session.begin(loads(toml), 1, strict=True), Screen()
    screen.show(session.opening)
    for line in LINES:
        screen.echo(line := line.replace("@", sample))
        screen.show(session.submit(line))
    shown = re.sub(r"\x1b\[[0-9;]*m", "", capsys.readouterr().out)
    assert is_shown(sample, shown) and not CONTROL_CODES.search(shown)


def test_in_what_each_subcommand_prints(solo, sample):
    played = solo("play odd.toml --seed 1")
    assert is_shown(sample, played) and "taken back" not in played
    others = (
        "list",
        "journal",
        "check odd.toml",
        "age odd.toml --age 30 --seed 1",
        "fight rat --scenario odd.toml --runs 5",
    )
    others += ("playtest odd.toml --runs 3", "playtest odd.toml --watch 1", "resume --json")
    for shown in (played, *map(solo, others)):
        assert not CONTROL_CODES.search(shown)


@pytest.mark.parametrize(
    "command",
    [
        "export odd.toml -o out.html",
        "export odd.toml -o out.md",
        "export odd.toml --player -o out.html",
        "export odd.toml --player -o out.md",
        "playtest odd.toml --runs 3 --report out.html",
        "journal -o out.md",
    ],
)
def test_in_the_pages_that_are_written(solo, sample, tmp_path, command):
    if command.startswith("journal"):
        solo("play odd.toml --seed 1")
    solo(command)
    written = (tmp_path / command.split()[-1]).read_text(encoding="utf-8")
    page = Page(MarkdownIt().enable(["table", "strikethrough"]).render(written) if command.endswith("md") else written)
    assert page.markup.isdisjoint({"marquee", "onstart", "img", "s", "lure"})
    assert not CONTROL_CODES.search(written)
    assert CONTROL_CODES.search(sample) or f"{sample} title" in page.text
