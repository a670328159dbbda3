"""Each chance in the growth tables, against its rate over many seeds. Expected values are the source's."""

from collections import Counter

import pytest
from growth.dungeons import PEACEFUL, aged, assert_rate, corridor, playing, written

from solo.gm import age, creatures, wanderers
from solo.gm.verb import VERBS
from solo.growth.ageing import age_further
from solo.model.actions import Action

TRIALS = 600
MANY = range(1, 41)
SEEDS = range(15)
HALLS = corridor(41)


def each_room(table, keys):
    return HALLS + "".join(f'[{table}.x{n}]\nin = "r{n}"\n{keys}\n' for n in MANY)


def worth(scenario, rooms=None):
    return sum(thing.value for thing in scenario.things.values() if rooms is None or thing.place in rooms)


def lairs(scenario, rival):
    return {faction.lair for faction in scenario.factions.values() if faction.rival == rival}


def repeated(game, deed, trials=TRIALS):
    """The events of each of many tries, from the same state but for its dice."""
    for _ in range(trials):
        game.events.clear()
        deed()
        yield {(event["type"], event.get("how")) for event in game.events}


@pytest.mark.parametrize(("level", "sixths", "die"), [(2, 1, 0), (3, 2, 0), (4, 3, 20), (5, 4, 12), (6, 5, 10)])
def test_foraging(level, sixths, die):
    game = playing(corridor(2), flora=level).game
    forage = VERBS["dark"]["forage"]
    tries = list(repeated(game, lambda: forage.resolve(game, Action("forage"))))
    assert_rate((("foraged", "found") in events for events in tries), sixths / 6)
    assert_rate((("foraged", "rare") in events for events in tries), sixths / 6 * sixths / die if die else 0)


@pytest.mark.parametrize(("level", "rate"), [(1, 0), (2, 1 / 12), (3, 1 / 6), (4, 2 / 6), (5, 3 / 6), (6, 4 / 6)])
def test_beasts_change_near_the_dungeon(level, rate):
    game = playing(corridor(3), fauna=level).game
    assert_rate((creatures.spawn(game, "wolf")[0].stats.nature.changed for _ in range(TRIALS)), rate)
    assert not any(creatures.spawn(game, "goblin")[0].stats.nature.changed for _ in range(30))


@pytest.mark.parametrize("level", range(1, 7))
def test_mechanisms_fail(level):
    game = playing(each_room("traps", ""), structure=level).game
    results = []
    for _ in SEEDS:
        game.state.age.tested.clear()
        results += [age.mechanism_fails(game, f"trap:x{n}") for n in MANY]
        assert not any(age.mechanism_fails(game, f"trap:x{n}") for n in MANY)
    assert_rate(results, (level - 1) / 6)


@pytest.mark.parametrize(("level", "damp", "dry"), [(2, 0, 0), (3, 1 / 3, 0), (4, 2 / 3, 2 / 3), (5, 1, 1)])
def test_books_are_ruined(level, damp, dry):
    library = each_room("things", 'name = "old book"')
    olds = [aged(library, seed, structure=level) for seed in range(25)]
    books = [(old, old.things[f"x{n}"]) for old in olds for n in MANY]
    assert_rate((book.ruined for old, book in books if old.rooms[book.place].water == "none"), dry)
    soaked = library.replace('name = "Room', 'water = "pools"\nname = "Room')
    olds = [aged(soaked, seed, structure=level) for seed in SEEDS]
    assert_rate((old.things[f"x{n}"].ruined for old in olds for n in MANY), damp)


@pytest.mark.parametrize(("level", "sixths"), [(2, 0), (3, 1), (4, 2), (5, 3), (6, 4)])
def test_empty_rooms_are_occupied(level, sixths):
    held = []
    for seed in SEEDS:
        old = aged(HALLS, seed, inhabitants=level)
        taken = {"r0", *lairs(old, rival=False), *(each.place for each in old.creatures.values() if each.leader)}
        held += [room.faction for id, room in old.rooms.items() if id not in taken]
    assert_rate(held, sixths / 6)


@pytest.mark.parametrize(("level", "count", "sixths"), [(3, 1, 0), (4, 1, 1), (5, 1, 1), (6, 2, 1), (6, 1, 2)])
def test_clashes(level, count, sixths):
    game = playing(corridor(9), inhabitants=level).game

    def meet():
        game.state.age.clash = []
        age.wanderers(game, lambda: creatures.spawn(game, "skeleton", count))
        game.state.present.clear()

    assert_rate((("clash", "begun") in events for events in repeated(game, meet)), sixths / 6)


@pytest.mark.parametrize(("level", "least", "most", "relics"), [(4, 15, 40, 0), (5, 30, 80, 2), (6, 45, 100, 5)])
def test_factions_take_their_share(level, least, most, relics):
    toml = corridor(9) + '[things.gems]\nin = "r0"\nvalue = 700\n[things.coins]\nin = "r0"\nvalue = 300\n'
    toml += "".join(f'[things.x{n}]\nin = "r0"\ntags = ["relic"]\n' for n in range(6))
    olds = [aged(toml, seed, inhabitants=level) for seed in range(150)]
    shares = {round(worth(old, lairs(old, rival=False)) / 10) for old in olds}
    assert shares <= set(range(least, most + 1, 5)) and len(shares) >= 0.75 * ((most - least) / 5 + 1)
    assert all(worth(old) == pytest.approx(1000) for old in olds)
    assert_rate((old.things[f"x{n}"].place != "r0" for old in olds for n in range(6)), relics / 6)


def test_the_boss_grows_likelier_with_each_encounter():
    game = playing(corridor(9), inhabitants=5, rising_boss=True).game
    for earlier in (0, 9):
        met = []
        while len(met) < TRIALS:
            game.state.age.encounters, game.state.age.clash = earlier, []
            game.state.present.pop("r0", None)
            if actors := age.wanderers(game, lambda: creatures.spawn(game, "skeleton")):
                met.append(actors[0].source == game.world.scenario.growth.boss)
        assert_rate(met, (earlier + 1) / 20)


@pytest.mark.parametrize("level", range(1, 7))
def test_treasure_losses_compound(level):
    toml = corridor(9) + '[things.gems]\nin = "r0"\nvalue = 1000\n'
    left = [worth(aged(toml, seed, delves=level)) / 1000 for seed in range(150)]
    assert 0.8**level - 0.001 <= min(left) < max(left) <= 0.98**level + 0.001
    assert sum(left) / len(left) == pytest.approx(0.89**level, abs=0.015)


@pytest.mark.parametrize("level", range(1, 7))
def test_traps_are_sprung_or_flagged(level):
    states = [trap.state for seed in SEEDS for trap in aged(each_room("traps", ""), seed, delves=level).traps.values()]
    assert_rate((state == "sprung" for state in states), (level - 1) / 12)
    assert_rate((state == "flagged" for state in states), (level - 1) / 12)


def test_dice_added_one_at_a_time_come_to_the_same_rate():
    states = []
    for seed in SEEDS:
        old = written(each_room("traps", ""))
        for _ in range(5):
            old = age_further(old, seed, dice=[5]).scenario
        states += [trap.state != "armed" for trap in old.traps.values()]
    assert_rate(states, 4 / 6)


@pytest.mark.parametrize(("level", "sixths", "twelfths"), [(2, 0, 0), (3, 1, 1), (4, 2, 1), (5, 3, 3), (6, 4, 4)])
def test_wanderers_are_absent_or_rivals(level, sixths, twelfths):
    game = playing(corridor(9) + PEACEFUL, delves=level).game
    tries = list(repeated(game, lambda: age.wanderers(game, lambda: wanderers.draw(game, "encounters")), 1500))
    assert_rate((("wanderer_absent", None) in events for events in tries), sixths / 6)
    assert_rate((("rivals", None) in each for each in tries if ("wanderer_absent", None) not in each), twelfths / 12)


@pytest.mark.parametrize(("level", "sixths", "twelfths"), [(2, 0, 0), (3, 1, 1), (4, 2, 2), (5, 3, 3), (6, 4, 4)])
def test_rooms_are_tapped_or_camped_in(level, sixths, twelfths):
    toml = each_room("creatures", 'kind = "orc"')
    olds = [aged(toml, seed, delves=level) for seed in range(35)]
    tags = [old.rooms[f"r{n}"].tags for old in olds for n in MANY]
    assert_rate(("tapped" in each for each in tags), sixths / 6)
    assert_rate(("campsite" in each for each in tags if "tapped" not in each), twelfths / 12)


@pytest.mark.parametrize(("level", "reset", "rebuilt"), [(1, 0, 0), (2, 2, 0), (3, 6, 2), (4, 6, 3), (5, 6, 3)])
def test_traps_and_doors_are_reset_and_rebuilt(level, reset, rebuilt):
    toml = corridor(42, 'door = "gate", locked = 10') + "".join(f'[traps.x{n}]\nin = "r{n}"\n' for n in MANY)
    game = playing(toml, weird=level).game
    state, doors = game.state, [f"r{n}.north" for n in MANY]
    for harm, sixths in (("sprung", reset), ("disarmed", rebuilt)):
        traps, shut = [], []
        for _ in SEEDS:
            state.traps, state.moved_traps = {f"x{n}": harm for n in MANY}, {}
            state.opened, state.locked = dict.fromkeys(doors, True), dict.fromkeys(doors, False)
            state.broken = set(doors) if harm == "disarmed" else set()
            age.on_the_hour(game)
            traps += [each == "armed" for each in state.traps.values()]
            shut += state.locked.values()
        assert_rate(traps, sixths / 6)
        assert_rate(shut, sixths / 6)


@pytest.mark.parametrize(("level", "sixths", "awry"), [(3, 0, 0), (4, 1, 0), (5, 2, 1 / 2), (6, 3, 1)])
def test_spells_fail_or_go_awry(level, sixths, awry):
    game = playing(corridor(2), weird=level).game

    def cast():
        game.hero.hp, game.effects_done = game.hero.stats.max_hp, 0
        age.spell_falters(game, game.hero, None)
        game.state.present.clear()

    results = [{how for type, how in events if type == "spell_falters"} for events in repeated(game, cast)]
    assert_rate(results, sixths / 6)
    assert_rate(("awry" in each for each in results), sixths / 6 * awry)


@pytest.mark.parametrize(("level", "sixths"), [(3, 0), (4, 1), (5, 3), (6, 5)])
def test_creatures_are_changed(level, sixths):
    toml = each_room("creatures", 'kind = "orc"')
    assert_rate(
        (each.changed for seed in SEEDS for each in aged(toml, seed, weird=level).creatures.values()), sixths / 6
    )
    game = playing(corridor(2), weird=level).game
    assert_rate((creatures.spawn(game, "orc")[0].stats.nature.changed for _ in range(TRIALS)), sixths / 6)


@pytest.mark.parametrize(("level", "rate"), [(5, 0), (6, 1 / 12)])
def test_doors_lead_elsewhere(level, rate):
    game = playing(corridor(6, 'door = "door"'), weird=level).game
    arrivals = Counter(age.destination(game, game.ways("r0")["north"]) for _ in range(3000))
    assert_rate((room != "r1" for room in arrivals.elements()), rate)
