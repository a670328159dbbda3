"""Each of the 36 cells, seen from the prompt. A chance is played on the first seed that it strikes."""

import pytest
from growth.dungeons import PEACEFUL, aged, corridor, playing

from solo import content
from solo.gm import arrival, creatures
from solo.model.growth import CATEGORIES
from solo.model.terms import DAY
from solo.rules import harm

LINE = corridor(9) + PEACEFUL
LOOT = corridor(9) + '[things.gems]\nin = "r0"\nvalue = 600\n[things.coins]\nin = "r0"\nvalue = 400\n'
HOUR = ["wait"] * 6


def first(toml, lines, type, setup=None, options=None, **values):
    """The first game in which these lines bring about an event."""
    for seed in range(80):
        play = playing(toml, seed, **options)
        if setup:
            setup(play)
        play(*lines)
        if play.events(type, ever=True, **values):
            return play
    pytest.fail(f"no {type} {values} in 80 games")


def room_where(play, test):
    return next(id for id, room in play.game.world.scenario.rooms.items() if test(room))


def put_in(play, room):
    arrival.enter(play.game, room)
    play.game.owed_moves, play.game.noisy = 0, False
    return play.keep()


def met(play):
    return creatures.here(play.game)


def wanderer(play):
    play.state.danger = None
    play.force(pool="danger")
    play.state.pool = 5
    play.keep()("wait")
    return [play.state.actors[id] for id in play.state.danger.actors] if play.state.danger else []


def wanderers_of(toml, games=40, **growth):
    return [actor for seed in range(games) for actor in wanderer(playing(toml, seed, pool=True, **growth))]


@pytest.mark.parametrize("category", CATEGORIES)
@pytest.mark.parametrize("level", range(1, 7))
def test_every_cell_shows_in_a_room_and_can_be_examined(category, level):
    signs = {sign["say"]: sign for sign in content.data("growth/signs")[f"{category}-{level}"]}
    play = playing(corridor(30), **{category: level})
    scenario = play.game.world.scenario
    lived_in = {each.place for each in scenario.creatures.values()}
    room = room_where(play, lambda room: room.id not in lived_in and any(each.text in signs for each in room.also))
    sign = next(signs[each.text] for each in scenario.rooms[room].also if each.text in signs)
    assert sign["say"] in put_in(play, room)("look").text
    assert sign["look"] in play(f"examine {sign['names'].split(',')[0]}").text


def test_flora_1_is_too_young_to_forage():
    assert playing(LINE, flora=1)("forage").status == "refused"


def test_flora_2_forages_once_a_room_for_a_move():
    play = first(LINE, ["forage"], "received", options={"flora": 2})
    assert play.events("received")[0]["thing"].kind in ("mushrooms", "herbs") and play.state.moves == 1
    assert play("forage").status == "refused"


def test_flora_3_slows_and_hides():
    play = playing(LINE, flora=3)
    assert play.game.room.cover
    slow = int(room_where(play, lambda room: room.difficult and room.id != "r0")[1:])
    put_in(play, f"r{slow - 1}")("north")
    assert play.state.moves == 2


def test_flora_4_gives_rare_yields_and_screamers_that_can_be_cut():
    play = first(LINE, ["forage"], "foraged", options={"flora": 4}, how="rare")
    assert "rare-yield" in play.events("received")[1]["thing"].tags
    play = playing(LINE, pool=True, flora=4)
    room = next(thing.place for thing in play.game.world.scenario.things.values())
    while not play.game.noisy:
        arrival.enter(play.game, room)
    play.game.noisy = False
    play.keep()("cut the mushrooms")
    assert not [thing for thing in play.game.things_in(room) if "screaming" in thing.name]


def test_flora_5_has_spores_and_a_plant_in_place_of_a_wanderer():
    play = playing(LINE, flora=5)
    put_in(play, f"r{int(room_where(play, lambda room: 'Thick With Spores' in room.traits)[1:]) - 1}")
    play(*["north", "south"] * 8)
    assert play.events("condition", ever=True, condition="poisoned")
    assert all("plant" in actor.stats.nature.tags for actor in wanderers_of(LINE, 5, flora=5))


def test_flora_6_seats_an_avatar_or_a_coven():
    rulers = set()
    for seed in range(8):
        play = playing(LINE, seed, flora=6)
        (ruler,) = play.game.world.scenario.creatures.values()
        rulers.add((met(put_in(play, ruler.place))[0].kind, len(met(play))))
    assert rulers == {("nature-avatar", 1), ("druid", 3)}


@pytest.mark.parametrize(("level", "least", "most"), [(2, 0, 1), (3, 2, 3), (4, 3, 5), (5, 6, 9)])
def test_fauna_2_to_5_pass_creatures_both_ways(level, least, most):
    old = aged(LINE, fauna=level)
    came, went = (content.BESTIARY[old.tables[table][-1].kind] for table in ("encounters", "wilds"))
    assert least <= came.hit_dice <= most and least <= went.hit_dice <= most
    assert "mundane" in came.tags and "monster" in went.tags
    assert len(old.tables["encounters"]) == level and len(old.tables["wilds"]) == level - 1
    kinds = [content.BESTIARY[actor.kind] for actor in wanderers_of(LINE, 20, fauna=level)]
    assert any("mundane" in kind.tags and least <= kind.hit_dice <= most for kind in kinds)


def test_fauna_prefers_the_writers_own_tables():
    toml = corridor(3) + '[tables]\nencounters = [{ kind = "imp" }]\nwilds = [{ kind = "giant-crab" }]\n'
    tables = aged(toml, fauna=2).tables
    assert (tables["encounters"][-1].kind, tables["wilds"][-1].kind) == ("giant-crab", "imp")


@pytest.mark.parametrize(("place", "near"), [("#2,1", True), ("#4,1", False), ("r0", True), ("r1", False)])
def test_fauna_changes_beasts_only_near_the_way_in(place, near):
    region = '[region]\nmap = ["plains plains plains plains"]\nsites.door = { hex = [1, 1], leads_to = "r0" }\n'
    game = put_in(playing(corridor(3).replace('"Room 1"', '"Room 1"\nsafe = true') + region, fauna=5), place).game
    assert any(creatures.spawn(game, "wolf")[0].stats.nature.changed for _ in range(20)) == near
    assert "monster" in content.BESTIARY[game.world.scenario.tables["wilds"][-1].kind].tags


def test_fauna_6_dens_an_apex_predator():
    play = playing(LINE, fauna=6)
    (apex,) = play.game.world.scenario.creatures.values()
    nature = met(put_in(play, apex.place))[0].stats.nature
    assert {"mundane", "boss"} <= set(nature.tags) and nature.hit_dice >= 10


def test_structure_2_rusts_traps_and_locks():
    play = first(corridor(2) + '[traps.dart]\nin = "r0"\n', ["wait"], "trap", options={"structure": 2}, how="rusted")
    assert not play.events("hurt", ever=True)
    locked = corridor(2, 'door = "iron door", locked = 30')
    assert first(locked, ["pick lock", "north"], "lock", options={"structure": 2}, how="fell_open").state.room == "r1"
    play = first(locked, ["pick lock"], "lock", options={"structure": 2}, how="seized")
    play.force(d20=15)("force the door")
    assert play.events("forced", how="yes")


def test_structure_3_weakens_wood_and_brings_roofs_down():
    assert "rotten wood" in playing(corridor(2, 'door = "oak door", locked = 12'), structure=3)("force door").text
    assert "rotten wood" not in playing(corridor(2, 'door = "iron door", locked = 12'), structure=3)("force door").text

    def stand_under(play):
        put_in(play, room_where(play, lambda room: "Ready To Fall" in room.traits)).force(pool="nothing")

    assert first(LINE, ["search quickly"], "blocked", stand_under, {"structure": 3, "pool": True}).state.rubble


def test_structure_4_floods_rooms_and_wooden_doors_bar_nothing():
    play = playing(corridor(9, 'door = "oak door", locked = 20'), structure=4)
    play("north")
    assert play.state.room == "r1"
    put_in(play, room_where(play, lambda room: room.water == "flooded"))("look")
    assert play.events("footing", how="flooded")


def test_structure_5_ruins_books_and_opens_a_way_down():
    play = playing(LINE + '[things.diary]\nin = "r0"\nwriting = "Dear diary."\n', structure=5)
    assert "Dear diary" not in play("read diary").text
    top = room_where(play, lambda room: "down" in room.exits)
    below = play.game.world.scenario.rooms[top].exits["down"].to
    put_in(play, top)
    for _ in range(5):
        if play.state.room == top:
            play("down", "yes")
    assert play.state.room == below and "up" in play.game.ways(below)


def test_structure_6_buries_the_way_down_and_the_statues():
    toml = '[rooms.r0]\nentrance = true\nexits.down = "r1"\n[rooms.r1]\n[things.statue]\nin = "r0"\nfixed = true\n'
    play = playing(toml, structure=6)
    stairs = play.game.ways("r0")["down"]
    assert stairs.exit.blocked and play.game.thing("statue").ruined and play.game.room.difficult
    play(*["dig"] * stairs.exit.blocked)
    assert play.events("dug", how="through")


def test_inhabitants_1_turns_only_the_first_quiet_roll_into_danger():
    play = playing(LINE, pool=True, inhabitants=1)
    play.force(pool="nothing")(*HOUR)
    assert play.state.danger
    play.state.danger = None
    play.force(pool="nothing")(*HOUR)
    assert not play.state.danger


def test_inhabitants_2_houses_the_writers_faction():
    play = playing(LINE + '[factions.eels]\nkinds = ["lizardfolk"]\n', inhabitants=2)
    put_in(play, play.game.world.factions["eels"].lair)
    assert {(actor.kind, actor.faction) for actor in met(play)} == {("lizardfolk", "eels")}


def test_inhabitants_3_has_two_or_three_lairs():
    assert {len({each.lair for each in aged(LINE, seed, inhabitants=3).factions.values()}) for seed in range(9)} == {
        2,
        3,
    }


def clash():
    return first(LINE, [], "clash", wanderer, {"inhabitants": 4, "pool": True})


def test_inhabitants_4_clash_can_be_joined_for_an_alliance():
    play = clash()
    friend, foe = (play.state.actors[ids[0]] for ids in play.state.age.clash)
    play(f"help the {friend.name}")
    assert play.events("fight", how="foes") and play.events("joined", who=friend)
    assert play.state.factions == {friend.faction: "friendly", foe.faction: "hostile"}


def test_inhabitants_4_clash_can_be_waited_out():
    play = clash()
    before = len(met(play))
    play("wait")
    assert 0 < len(met(play)) < before and all(2 * actor.hp <= actor.stats.max_hp for actor in met(play))


@pytest.mark.parametrize(("level", "more"), [(5, 3), (6, 7)])
def test_inhabitants_5_and_6_crown_the_commonest_monster(level, more):
    play = playing(LOOT + '[creatures.horde]\nin = "r4"\nkind = "gnoll"\ncount = 20\n', inhabitants=level)
    scenario = play.game.world.scenario
    (boss,) = met(put_in(play, scenario.creatures[scenario.growth.boss].place))
    assert (boss.kind, boss.stats.nature.hit_dice) == ("gnoll", content.BESTIARY["gnoll"].hit_dice + more)


def test_the_rising_boss_replaces_the_share_of_treasure():
    assert {thing.place for thing in aged(LOOT, inhabitants=6, rising_boss=True).things.values()} == {"r0"}


def test_delves_1_lowers_what_treasure_is_worth():
    play = playing(LOOT, delves=1)
    play("examine gems")
    assert 480 <= float(play.events("thing_described", how="treasure")[0]["gold"]) <= 588


@pytest.mark.parametrize("how", ["flagged", "sprung"])
def test_delves_2_leaves_traps_harmless(how):
    play = first(corridor(2) + '[traps.dart]\nin = "r0"\n', ["north"], "trap_here", options={"delves": 2}, how=how)
    assert play.state.room == "r1" and not play.events("trap", ever=True)


@pytest.mark.parametrize("level", [3, 4])
def test_delves_3_and_4_bring_rivals_and_clear_rooms(level):
    rivals = [each for each in wanderers_of(LINE, 50, delves=level) if "rival" in each.stats.nature.tags]
    assert rivals and all(each.attitude == "wary" for each in rivals)
    toml = corridor(30) + "".join(f'[creatures.o{n}]\nin = "r{n}"\nkind = "orc"\n' for n in range(1, 30))
    play = playing(toml, 3, delves=level)
    assert not met(put_in(play, room_where(play, lambda room: "tapped" in room.tags)))
    campers = met(put_in(play, room_where(play, lambda room: "campsite" in room.tags)))
    assert campers and all("rival" in each.stats.nature.tags for each in campers)


@pytest.mark.parametrize(("level", "hideouts", "share"), [(5, 1, 0.5), (6, 3, 1)])
def test_delves_5_and_6_keep_treasure_under_guard(level, hideouts, share):
    play = playing(LOOT, delves=level)
    rooms, things = [each.lair for each in play.game.world.factions.values()], play.game.world.scenario.things.values()
    kept = [thing for thing in things if thing.place in rooms]
    assert len(set(rooms)) == hideouts
    assert sum(thing.value for thing in kept) == pytest.approx(share * sum(thing.value for thing in things), abs=1)
    put_in(play, kept[0].place)(f"take {kept[0].name or kept[0].id}")
    assert play.turn.status == "refused" and "rival" in play.turn.text


def test_weird_1_darkens_dim_rooms_and_whispers():
    play = playing(corridor(2, room='light = "dim"'), weird=1)
    play("north")
    assert play.game.room.light == "dark"
    assert any(line in play("listen").text for line in content.data("growth/tables")["murmurs"]["whispers"])


def test_weird_2_rearms_a_trap_which_springs_again():
    toml = corridor(2) + '[traps.dart]\nin = "r0"\nfailure = "Click."\n'
    play = first(toml, ["north", *HOUR], "stirring", options={"weird": 2}, how="trap")
    play("south", "wait")
    assert play.events("trap", how="sprung")


def test_weird_2_rearms_a_trap_that_delvers_sprang():
    play = playing(corridor(3) + '[traps.dart]\nin = "r2"\nstate = "sprung"\n', weird=3)
    play(*HOUR, "north", "north", "wait")
    assert play.events("trap", how="sprung")


def test_weird_3_muffles_and_relocks_only_out_of_sight():
    play = playing(corridor(3, 'door = "gate", locked = 5'), weird=3)
    assert "smothering" in play("listen").text
    for _ in range(2):
        play.force(d20=20)("pick north gate", "north")
    play(*HOUR, "south")
    assert play.state.room == "r1" and play("south").status == "refused"


def test_weird_4_weighs_treasure_down_and_swallows_spells():
    loads = []
    for level in (3, 4):
        play = playing(LOOT, party=["warrior"], weird=level)
        play("take gems")
        loads.append(play.game.hero.load)
    assert loads[1] == loads[0] + 1
    spell = next(
        each for each in playing(LINE, party=["wizard"]).game.hero.stats.spells.values() if each.target == "self"
    )
    first(LINE, [f"cast {spell.name}"], "spell_falters", options={"weird": 4, "party": ["wizard"]}, how="fails")


def test_weird_4_changes_give_a_hit_die_or_an_ability():
    plain = content.BESTIARY["skeleton"]
    natures = [actor.stats.nature for actor in wanderers_of(LINE, 30, weird=5) if actor.stats.nature.changed]
    assert {(each.hit_dice - plain.hit_dice, each.perks != plain.perks) for each in natures} == {(1, False), (0, True)}


@pytest.mark.parametrize("buried", [False, True])
def test_weird_5_raises_the_unburied(buried):
    play = playing(LINE, weird=5)
    fallen = play.game.party[1]
    harm.kill(play.game, fallen)
    play("wait", "bury" if buried else "wait", "north", *HOUR)
    risen = [(each.name, each.attitude) for each in creatures.at(play.game, "r0")]
    assert risen == ([] if buried else [(f"Dead {fallen.name}", "hostile")])


def test_weird_5_moves_rebuilt_traps_and_reinforces_rebuilt_doors():
    play = playing(corridor(9, 'door = "gate"') + '[traps.dart]\nin = "r3"\n', weird=5)
    play.state.traps["dart"], play.state.broken = "disarmed", {"r1.north"}
    play.keep()(*HOUR * 8, "north", "force north gate")
    assert play.events("roll")[0]["difficulty"] == 17
    put_in(play, play.state.moved_traps["dart"])("wait")
    assert play.state.room != "r3" and play.events("trap", how="sprung")


@pytest.mark.parametrize(("level", "life"), [(4, 6), (5, 5), (6, 4)])
def test_weird_5_and_6_shorten_lights(level, life):
    play = playing(corridor(2).replace("entrance", 'light = "bright"\ntags = ["outdoors"]\nentrance'), weird=level)
    play("light torch")
    assert list(play.state.burning.values()) == [life] and play.state.moves == (level == 6)


def test_weird_6_swaps_rooms_and_misleads():
    play = playing(corridor(3), weird=6)
    while not play.state.slots:
        play("wait")
    play("north")
    assert play.state.room == "r2"
    assert first(corridor(5, 'door = "gate"'), ["north"], "misled", options={"weird": 6}).state.room != "r1"


@pytest.mark.parametrize(("days", "dice"), [(29, 0), (30, 1), (65, 2)])
def test_a_long_absence_adds_dice_and_spares_what_was_taken(days, dice):
    play = playing(LOOT)
    play("take gems")
    put_in(play, "#camp").state.seconds += days * DAY
    put_in(play, "r0")("look")
    growth = play.game.world.scenario.growth
    assert sum(getattr(growth, category) or 0 for category in CATEGORIES) == dice
    assert play.game.thing("gems").value == 600 and play.game.holder_of("gems") in play.state.party
