import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from solo import content
from solo.export.key import gm_key, players_map
from solo.growth.ageing import age
from solo.model.effects import Effect, Perks
from solo.scenario.reading import load, loads, shipped

TOWER = """
title = "The Tower"
[rooms.gate]
text = "A rusted gate."
notes = "The porter lies."
entrance = true
exits.north = { to = "hall", door = "oak door", locked = 14, key = "key" }
[rooms.den]
name = "Hidden Den"
[rooms.hall]
exits.east = { to = "den", secret = 15 }
[rooms.tomb]
[things.chest]
in = "gate"
[things.key]
in = "chest"
name = "iron key"
hidden = 11
[[things.chest.on]]
do = ["push", "pull"]
when = "not (carrying key and in hall)"
roll = "str at 13"
noisy = true
success = { say = "It shifts.", reveal = "key" }
failure = { damage = "1d4 bludgeoning" }
[traps.pit]
in = "hall"
hidden = 13
failure = { fall = 20 }
[creatures.porter]
in = "hall"
name = "porter"
hp = 12
defense = 13
attacks = [{ name = "cudgel", bonus = 4, damage = "1d6 + 1 bludgeoning" }]
[tables]
encounters = [{ kind = "wolf", count = "1d3" }, { say = "Wind.", weight = 3 }]
[towns.ford]
hex = [1, 1]
[region]
map = ["plains forest", "hills marsh"]
sites.doorstep = { hex = [2, 1], leads_to = "gate" }
sites.barrow = { hex = [2, 2], hidden = 12, leads_to = "tomb" }
"""


class Page(HTMLParser):
    def __init__(self, exported, format):
        super().__init__()
        self.tags, self.words = [], []
        self.feed(exported if format == "html" else MarkdownIt().enable("table").render(exported))
        self.text = " ".join("".join(self.words).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self.words.append(" " * (tag in ("td", "text")))

    def handle_data(self, data):
        self.words.append(data)


def key_of(toml, format, dice=None):
    return Page(gm_key(age(loads(toml), 1, dice=dice), 1, format), format)


@pytest.mark.parametrize("format", ["html", "md"])
def test_the_key_has_all_that_a_gm_needs_in_plain_words(format):
    text = key_of(TOWER, format).text
    for expected in (
        "GM: The porter lies.",
        "North to Hall (3) (oak door; locked (pick or force at 14); unlocked by the iron key)",
        "Iron key (hidden (find at 11))",
        "Push or pull: Only if the party does not have the iron key or the party is not in Hall (3). "
        "Roll Strength at 13. Noisy. Success: Say: “It shifts.” Reveals the iron key. Failure: 1d4 bludgeoning damage.",
        "Trap: pit (find at 13; disarm at 12)",
        "Defense 13: 12 hit points",
        "Cudgel: +4 to hit, 1d6 + 1 bludgeoning.",
        "d4",
        "1 Encounter: wolf × 1d3.",
        "2–4 Say: “Wind.”",
        "Wolf medium",
        "Barrow",
    ):
        assert expected in text


def test_a_trigger_that_needs_only_a_tool_names_it():
    toml = TOWER + '[things.idol]\nin = "gate"\non = { with = "key", success = "It winks." }'
    assert "Use with the iron key: Say: “It winks.”" in key_of(toml, "md").text


def test_the_key_lists_the_growth_in_force():
    aged = age(loads(TOWER), 1, dice=[3, 3, 5])
    text = key_of(TOWER, "html", dice=[3, 3, 5]).text
    assert "Structure 2" in text and "Delves 1" in text and "Flora" not in text
    assert all(change.text in text for change in aged.changes)


@pytest.mark.parametrize("format", ["html", "md"])
def test_the_players_map_has_no_secrets(format):
    exported = players_map(age(loads(TOWER), 1), format)
    assert "Hall" in exported and "Doorstep" in exported
    assert not re.search(r"Hidden Den|Tomb|Barrow|secret|locked|porter|\bpit\b|iron key", exported)


@pytest.mark.parametrize("format", ["html", "md"])
def test_a_writers_text_stays_text(format):
    sly = "<script>x</script> [a](b) *c* | `d` ```"
    toml = f"""
    title = '{sly}'
    credit = ['# {sly}']
    rooms.a = {{ name = '{sly}', text = '1. {sly}', notes = '{sly}' }}
    tables.omens = [{{ say = '{sly}' }}]
    """
    page = key_of(toml, format)
    assert page.text.count(sly) >= 6 and f"1. {sly}" in page.text
    assert not [tag for tag, attributes in page.tags if tag in ("script", "ol") or attributes.get("href") == "b"]


@pytest.mark.parametrize("name", shipped())
def test_a_shipped_adventure_exports_as_one_self_contained_file(name):
    aged = age(load(name), 1, 12)
    page = Page(gm_key(aged, 1, "html"), "html")
    links = [value for _, attributes in page.tags for key, value in attributes.items() if key in ("src", "href")]
    assert all(link.startswith("#") for link in links)
    numbered = [attributes for tag, attributes in page.tags if tag == "section" and "id" in attributes]
    assert len(numbered) == len(aged.scenario.rooms)


@pytest.mark.parametrize(("record", "section"), [(Effect, "effect"), (Perks, "perks")])
def test_every_key_of_an_effect_or_perk_has_a_wording(record, section):
    assert set(record.__struct_fields__) - {"when", "count"} <= content.data("export")[section].keys()


def test_locks_traps_and_loot_are_told_as_they_are_in_play():
    toml = """title = "T"
[rooms.hall]
exits.north = { to = "den", door = "oak door", locked = true, decay = "useless" }
exits.east = { to = "den", door = "iron door", key = "gem" }
[rooms.den]
[things.throne]
in = "hall"
fixed = true
on = { do = "take", instead = true, success = { say = "{who} hears {bells}.", push = -10 } }
[things.gem]
in = "hall"
count = 3
value = 100
[traps.pit]
in = "den"
"""
    text = key_of(toml, "md").text
    for told in (
        "(oak door; useless with age)",
        "iron door; locked (cannot be picked or forced); unlocked by the gem",
        "Throne (cannot be carried)",
        "[the character] hears [the count of ‘bells’].” Driven 10 feet closer. This replaces the deed itself.",
        "worth 100 gold each",
        "Failure: 1d6 piercing damage.",
    ):
        assert told in text


def test_the_key_gives_what_growth_leaves_to_be_rolled():
    young, old = key_of(TOWER, "md").text, key_of(TOWER, "md", dice=[1] * 4 + [5] * 3 + [6] * 5).text
    for told in (
        "Wanderers fail to come on 1 in 6",
        "Moves lost from each light: 1",
        "Spells gone awry",
        "Rare yields",
    ):
        assert told in old and told not in young
