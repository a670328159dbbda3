import pytest

from solo.model.ways import ways_of
from solo.rules.world import World
from solo.scenario import checking, reading, writing


def room(scenario, number):
    return next(room for room in scenario.rooms.values() if f"donjon room {number}." in room.notes)


def first_door(scenario):
    return ways_of(scenario.rooms)[room(scenario, 1).id]["east"]


@pytest.mark.parametrize("bleed", [0, 4])
def test_a_corridor_between_two_rooms_becomes_one_exit(imported, donjon, bleed):
    scenario = imported(donjon(bleed=bleed)).scenario
    assert first_door(scenario).to == room(scenario, 2).id
    assert [member.level for member in scenario.party] == [3] * 4


def test_a_junction_stays_a_place(imported, donjon):
    scenario = imported(donjon("1+...+2\n   .\n   +\n   3")).scenario
    junction = ways_of(scenario.rooms)[first_door(scenario).to]
    assert {way.to for way in junction.values()} == {room(scenario, number).id for number in (1, 2, 3)}


def test_caves_join_without_doors_and_get_an_entrance(imported, donjon):
    result = imported(donjon("11..22\n11..22\n    33"))
    scenario = result.scenario
    beside = {way.to for way in ways_of(scenario.rooms)[room(scenario, 2).id].values()}
    assert beside == {room(scenario, 1).id, room(scenario, 3).id}
    assert scenario.rooms[scenario.start].entrance and result.summary.guessed["the entrance, since the map has none"]


@pytest.mark.parametrize(
    ("type", "desc", "expected"),
    [
        ("locked", "Locked Elm Door (DC 14 to open, DC 19 to break; 9 hp)", (14, 0, 0)),
        ("locked", "Locked Elm Door (Thievery DC 16 to unlock, Strength DC 11 to break, 9 hp)", (16, 0, 0)),
        ("secret", "Secret (Search DC 17) Stuck Elm Door (break DC 13; hard 5, 9 hp)", (0, 13, 17)),
        ("locked", "Locked Elm Door (Open Lock DC 40, break DC 28)", (21, 0, 0)),
        ("locked", "Locked Elm Door (good lock, -10% to open)", (15, 0, 0)),
        ("door", "Unlocked Elm Door (9 hp)", (0, 0, 0)),
    ],
)
def test_doors_keep_their_difficulties_in_every_system(imported, donjon, type, desc, expected):
    exit = first_door(imported(donjon(door={"type": type, "desc": desc})).scenario).exit
    assert (exit.door, exit.locked, exit.stuck, exit.secret) == ("elm door", *expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ember Jet: DC 11 to find, DC 16 to disable;\n DC 13 save or take 2d6 fire damage", (11, 16, "2d6 fire")),
        ("2 x Ice Jet (Perception DC 9 to find, Thievery DC 14 to disable, Damage 1d8+2 cold)", (9, 14, "1d8+2 cold")),
        ("Dart Rack: CR 1; Atk +5 ranged (1d4/x3); Search DC 18; Disable Device DC 19", (18, 19, "1d4 piercing")),
        ("Anvil Trap (9d6 damage)", (12, 12, "3d6 bludgeoning")),
    ],
)
def test_traps_in_every_system(imported, donjon, text, expected):
    scenario = imported(donjon(detail={"trap": [text]})).scenario
    (trap,) = (each for each in scenario.traps.values() if each.place == room(scenario, 1).id)
    assert (trap.hidden, trap.disarm, trap.failure[0].damage) == expected and trap.clue


@pytest.mark.parametrize(
    "line",
    [
        "Moss Bishop (cr 1, xyz 3) and 3 x Bog Page (cr 1/8, xyz 4); easy, 275 xp",
        "1 x Moss Bishop (xy 1, 300 xp) and 3 x Bog Page (xy 2, 38 xp)",
        "1 x Moss Bishop and 3 x Bog Page",
    ],
)
def test_monsters_keep_their_names_and_numbers(imported, donjon, line):
    scenario = imported(donjon(detail={"monster": [line]}, wandering_monsters={"1": f"{line}, singing"})).scenario
    world = World(scenario)
    here = map(world.creature, world.creatures_in[room(scenario, 1).id])
    assert [(each.name, each.count) for each in here] == [("moss bishop", "1"), ("bog page", "3")]
    assert [(row.kind, row.count) for row in scenario.tables["encounters"]] == [("moss-bishop", "1"), ("bog-page", "3")]


def test_a_higher_rating_gives_stronger_figures(imported, donjon):
    line = "Moss Bishop (cr 1, xyz 3) and 1 x Bog Page (cr 1/8, xyz 4); easy, 225 xp"
    bestiary = imported(donjon(detail={"monster": [line]})).scenario.bestiary
    assert bestiary["moss-bishop"].hp > 3 * bestiary["bog-page"].hp


def test_a_hidden_chest_holds_its_treasure_and_its_trap(imported, donjon):
    hidden = [
        "Hidden (DC 16 to find) Trapped and Locked Tin Chest (DC 13 to unlock, DC 20 to break; 5 hp)",
        "Acid Trap (1d6 damage)",
        "--",
        "1,000 cp, 50 sp; 2 pp, 2 x river pearl (30 gp), Potion of Healing (common, xyz 1);\nhoard total 95 gp",
    ]
    scenario = imported(donjon(detail={"hidden_treasure": hidden})).scenario
    chest = scenario.things["tin-chest"]
    inside = [
        (each.name or each.kind, each.count, each.value) for each in scenario.things.values() if each.place == chest.id
    ]
    assert (chest.hidden, chest.locked, scenario.traps["acid-trap"].on) == (16, 13, chest.id)
    assert inside == [("river pearl", 2, 30), ("healing-potion", 1, 0), ("handful of coins", 1, 35)]
    assert not [problem for problem in checking.problems(scenario) if problem.severity == "error"]
    assert reading.loads(writing.dumps(scenario)) == scenario


def test_features_can_be_examined_and_read(imported, donjon):
    features = 'A tin weathercock lies in the corner, and someone has scrawled "Left, and left again" on the wall'
    scenario = imported(donjon(detail={"room_features": features})).scenario
    assert any("weathercock" in names for names in room(scenario, 1).details)
    assert scenario.things["scrawled-message"].writing == "Left, and left again"


def test_blank_settings_and_unknown_sections_lose_nothing(imported, donjon):
    result = imported(donjon(detail={"riddle": ["What has no lid?"]}, settings={"level": "", "n_pc": None}))
    assert len(result.scenario.party) == 4 and "What has no lid?" in room(result.scenario, 1).notes
    assert any("riddle" in line for line in result.summary.kept_as_text)


def test_a_bare_map_is_stocked_and_its_door_types_still_count(imported, donjon):
    result = imported(donjon(door={"type": "trapped"}))
    assert result.scenario.traps["door-trap"].on == first_door(result.scenario).id
    assert result.summary.guessed["empty rooms stocked, since the key has no monsters"] == 1


def test_corridor_marks_include_the_bleed(imported, donjon):
    features = {"a": {"detail": "Snare Trap", "marks": [{"col": 9, "row": 4}]}}
    scenario = imported(donjon(bleed=4, corridor_features=features)).scenario
    assert scenario.traps["snare-trap"].place == first_door(scenario).to != room(scenario, 2).id


@pytest.mark.parametrize("line", ["3 Bog Pages (AC 7, HD 1)", "1d6 x Bog Page (HD 1)", "3 x Bog Page"])
def test_older_systems_give_numbers_as_plurals_or_dice(imported, donjon, line):
    scenario = imported(donjon(detail={"monster": [line]}, settings={"infest": "Basic", "level": "Any"})).scenario
    here = map(World(scenario).creature, World(scenario).creatures_in[room(scenario, 1).id])
    assert [(each.name, each.count) for each in here] == [("bog page", "3")]


@pytest.mark.parametrize(
    ("changes", "account"),
    [
        ({"door": {"type": "locked", "desc": "Locked Tin Door (DC 40 to open)"}}, "difficulties lowered"),
        ({"door": {"type": "locked", "desc": "Locked Tin Door"}}, "does not give"),
        ({"wandering_monsters": {"1": "1 x Moss Bishop and 3 x Bog Page"}}, "bands split"),
        ({"detail": {"monster": ["90 x Bog Page"]}}, "cut to 30"),
        ({"detail": {"monster": ["Bog Page", "--", "Treasure: 50 x pearl (1 gp)"]}}, "cut to 20"),
        ({"detail": {"monster": ["Bog Page", "--", "Treasure: +5 Dagger"]}}, "lowered to +3"),
        ({"settings": {"n_pc": 4}}, "party's level"),
    ],
)
def test_nothing_is_changed_without_the_summary_saying_so(imported, donjon, changes, account):
    def count(export):
        return sum(times for line, times in imported(export).summary.guessed.items() if account in line)

    assert (count(donjon()), count(donjon(**changes))) == (0, 1)


@pytest.mark.parametrize(("level", "size"), [(1, 1), (10, 6), (20, 8)])
def test_the_greatest_monster_for_any_party_is_a_sound_one(imported, donjon, level, size):
    export = donjon(detail={"monster": ["Moss Pope (cr 30, xyz 3)"]}, settings={"level": level, "n_pc": size})
    assert not checking.problems(imported(export).scenario)


def test_two_open_tunnels_between_two_caves_are_one_exit(imported, donjon):
    result = imported(donjon("111...222\n111   222\n111...222"))
    ways = World(result.scenario).ways[room(result.scenario, 1).id].values()
    assert [way.to for way in ways].count(room(result.scenario, 2).id) == 1
    assert any("merged" in line for line in +result.summary.guessed)


def test_a_level_may_be_written_with_a_decimal_point(imported, donjon):
    assert imported(donjon(settings={"level": 6.0, "n_pc": 2.0})).scenario.level == 6


@pytest.mark.parametrize("word", ["Empty", "EMPTY", "Empty."])
def test_an_empty_room_has_nothing_called_empty_in_it(imported, donjon, word):
    assert imported(donjon(detail=word)).scenario == imported(donjon()).scenario
