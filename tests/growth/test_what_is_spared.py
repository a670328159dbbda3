"""Adventures that could be won when young, and that growth must leave so."""

import pytest
from growth.dungeons import aged, corridor, playing

GATE = '[rooms.gate]\nentrance = true\nlight = "bright"\n'
CLOSET = GATE + 'exits.east = "closet"\n[rooms.closet]\n'
RUBY = '[things.ruby]\nin = "{}"\nvalue = 100\n'
RICH = '[goals.rich]\nwhen = "treasure at least 100"\n'
SEEDS = range(20)


def test_no_rubble_falls_where_it_would_be_dug_under_water():
    sump = GATE + 'exits.north = "sump"\n[rooms.sump]\nwater = "submerged"\nexits.north = "shrine"\n[rooms.shrine]\n'
    assert not any(way.blocked for room in aged(sump, structure=6).rooms.values() for way in room.exits.values())


@pytest.mark.parametrize("bar", ['door = "iron door", locked = true', "one_way = true"])
def test_treasure_that_is_counted_is_not_carried_past_a_gate(bar):
    toml = GATE + f'exits.north = {{ to = "vault", {bar} }}\n[rooms.vault]\n' + RUBY.format("gate")
    assert aged(toml, delves=6).things["ruby"].place != "gate"
    for seed in SEEDS:
        assert not aged(toml + RICH, seed, delves=6).things["ruby"].place.startswith("vault")


def test_nobody_settles_in_a_room_that_kills():
    toml = CLOSET + 'on = { at = "entry", success = { ending = "death" } }\n' + RUBY.format("gate")
    old = aged(toml, delves=6, inhabitants=6, flora=6)
    assert "closet" not in {each.place for each in (*old.creatures.values(), old.things["ruby"])}
    assert not old.rooms["closet"].exits.keys() - {"down"}


@pytest.mark.parametrize(
    "needed", [RUBY.format("closet") + RICH, '[things.horn]\nin = "closet"\npower.effects.set = "blown"\n']
)
def test_a_dead_end_that_holds_something_needed_is_not_drowned(needed):
    assert aged(CLOSET, structure=5).rooms["closet"].water == "submerged"
    assert aged(CLOSET + needed, structure=5).rooms["closet"].water != "submerged"


@pytest.mark.parametrize(("gear", "light"), [("[]", "dim"), ('"torch"', "dark")])
def test_gloom_does_not_blind_a_party_that_was_given_no_light(gear, light):
    assert aged(f'party = {{ gear = {gear} }}\n[rooms.hall]\nlight = "dim"\n', weird=1).rooms["hall"].light == light


def test_a_room_whose_puzzle_needs_darkness_stays_dark():
    def lights(when):
        toml = corridor(9, room=f'on = {{ when = "{when}", success = "Foxfire shows." }}')
        return {aged(toml, seed, structure=6, flora=4).rooms["r5"].light for seed in SEEDS}

    assert "dim" in lights("stressed") and lights("dark") == {"dark"}


def test_a_boss_that_is_never_met_does_not_hold_up_a_goal():
    toml = GATE + '[creatures.band]\nin = "gate"\nkind = "goblin"\ncount = 9\nhp = 1\nattitude = "wary"\n'
    toml += '[goals.rid]\nwhen = "goblin is defeated"\nending = "victory"\n'
    toml += '[[on]]\ndo = "banish"\nsuccess = { to = "foes", damage = "99" }\n'
    play = playing(toml, inhabitants=5, rising_boss=True)
    scenario = play.game.world.scenario
    assert scenario.creatures[scenario.growth.boss].kind == "goblin"
    play("banish")
    assert play.state.ending == "victory"


@pytest.mark.parametrize("level", [2, 4, 6])
def test_a_writers_empty_lair_is_filled_by_its_own_faction(level):
    toml = CLOSET + '[factions.eels]\nkinds = "lizardfolk"\nlair = "closet"\n'
    for seed in SEEDS:
        lodgers = [each for each in aged(toml, seed, inhabitants=level).creatures.values() if each.place == "closet"]
        assert {each.faction for each in lodgers if "boss" not in each.tags} == {"eels"}


@pytest.mark.parametrize(("level", "taken"), [(4, True), (5, False)])
def test_a_rising_boss_replaces_the_factions_share_only_from_level_five(level, taken):
    things = aged(CLOSET + RUBY.format("gate"), inhabitants=level, rising_boss=True).things
    assert (things["ruby"].value < 100) == taken


def test_protection_reaches_through_boxes_within_boxes():
    boxes = '[things.chest]\nin = "gate"\nprotected = true\n[things.box]\nin = "chest"\n' + RUBY.format("box")
    ruby = aged(CLOSET + boxes, delves=6).things["ruby"]
    assert (ruby.place, ruby.value) == ("box", 100)


@pytest.mark.parametrize("protected", ["true", "false"])
def test_a_roof_fall_next_door_does_not_block_a_protected_room(protected):
    play = playing(CLOSET + f'protected = {protected}\n[[on]]\ndo = "quake"\nsuccess.block = "anywhere"\n')
    play("quake")
    assert bool(play.events("blocked")) == (protected == "false")


def test_a_lair_that_is_safe_stays_empty():
    toml = CLOSET + 'safe = true\n[factions.eels]\nkinds = "lizardfolk"\nlair = "closet"\n'
    assert all(each.place != "closet" for each in aged(toml, inhabitants=2).creatures.values())


def test_treasure_is_not_carried_where_the_scenarios_own_trigger_kills():
    toml = CLOSET + RUBY.format("gate") + '[[on]]\nwhen = "in closet"\nsuccess.ending = "death"\n'
    assert aged(toml, delves=6).things["ruby"].place != "closet"
