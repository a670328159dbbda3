import pytest
from playing import Play

from solo.errors import InputError
from solo.model.ways import ways_of
from solo.scenario import checking, reading, writing

GATE = ("gate", "A tall copper gate with two keyholes to the east.")


def room_at(scenario, x, y):
    return next(room for room in scenario.rooms.values() if room.position[:2] == (x, y))


def named(records, name):
    return next(record for record in records.values() if record.name == name)


def test_corridors_merge_and_doors_keep_their_walls(imported, watabou):
    scenario = imported(watabou()).scenario
    hall, gate_room, closet = room_at(scenario, -1, -3), room_at(scenario, 2, -7), room_at(scenario, -5, -3)
    ways = ways_of(scenario.rooms)
    assert len(scenario.rooms) == 5
    assert ways[scenario.start]["north"].to == hall.id
    assert ways[hall.id]["north"].to == gate_room.id and ways[hall.id]["north"].door
    assert ways[gate_room.id]["west"].to == hall.id
    assert ways[hall.id]["west"].to == closet.id and ways[hall.id]["west"].exit.secret


def test_the_result_is_sound_and_reads_back(imported, watabou):
    scenario = imported(watabou(GATE, ("hall", "A tin key on a pedestal."))).scenario
    assert not [problem for problem in checking.problems(scenario) if problem.severity == "error"]
    assert reading.loads(writing.dumps(scenario)) == scenario


def test_every_keyhole_gets_a_key_on_the_near_side(imported, watabou):
    result = imported(watabou(GATE, ("end", "A tin key hovering in the middle of the room.")))
    scenario = result.scenario
    gate = ways_of(scenario.rooms)[room_at(scenario, 2, -7).id]["east"].exit
    assert gate.door == "tall copper gate" and gate.locked
    assert [scenario.things[key].name for key in gate.key] == ["heavy tin key", "notched key"]
    assert all(scenario.things[key].place != room_at(scenario, 6, -7).id for key in gate.key)
    assert result.summary.guessed["keys moved to the near side of their gate"] == 1


@pytest.mark.parametrize(
    ("note", "holder", "items"),
    [
        ("A mossy crate holds a whistle, a rope and some gold.", "mossy crate", ["whistle", "rope", "handful of gold"]),
        ("A weird, faintly ticking hat in a hatbox-shaped chest.", "hatbox-shaped chest", ["weird hat"]),
        ("A tiara locked in a  safe.", "safe", ["tiara"]),
        ("Remains of a tailor apparently killed by geese, a thimble close by.", "remains of a tailor", ["thimble"]),
        ("A rear entrance into the tomb. A spoon at the bottom of a pool.", "pool", ["spoon"]),
        ("A stuffed clerk with a quill in their hands.", "stuffed clerk", ["quill"]),
    ],
)
def test_notes_become_holders_and_their_items(imported, watabou, note, holder, items):
    things = imported(watabou(("closet", note))).scenario.things
    assert [thing.name for thing in things.values() if thing.place == named(things, holder).id] == items


def test_features_people_and_writing_work(imported, watabou):
    notes = ["A tin goose, sounds the alarm when touched.", "A cooper. Wants to join you.", "A sign on the wall: MIND"]
    scenario = imported(watabou(*(("hall", note) for note in notes))).scenario
    trigger = named(scenario.things, "tin goose").on[0]
    assert "touch" in trigger.do and trigger.success[0].noise
    assert named(scenario.creatures, "cooper").joins
    assert named(scenario.things, "sign").writing == "MIND"


def test_what_the_notes_describe_can_be_used_in_play(imported, watabou):
    notes = ["A tin engine, turns into dust when the lever is pulled.", "A crate holds a cloak and a longbow."]
    play = Play(imported(watabou(*(("hall", note) for note in notes))).scenario)
    assert "turns into dust" in play("north", "pull the lever").text
    play("open crate", "take longbow")
    assert "longbow" in {thing.kind for thing in play.game.carried()}


@pytest.mark.parametrize(
    ("note", "is_person"),
    [
        ("A shy cooper, locked in a cage.", True),
        ("A tin lamp, can't be put out.", False),
        ("A doll, doesn't blink if poked.", False),
    ],
)
def test_people_are_told_from_objects(imported, watabou, note, is_person):
    scenario = imported(watabou(("hall", note))).scenario
    assert any(each.place == room_at(scenario, -1, -3).id for each in scenario.creatures.values()) == is_person


def test_an_unreadable_note_is_kept_and_reported(imported, watabou):
    result = imported(watabou(("hall", "Beware the third stair")))
    assert "eware the third stair" in room_at(result.scenario, -1, -3).text
    assert result.summary.kept_as_text["notes that became scenery"] == 1


def test_the_story_gives_the_prize_and_the_denizens(imported, watabou):
    story = "Lately a gang of goblins moved in. Word is that Ombrel, a legendary ladle, is hidden here."
    scenario = imported(watabou(story=story)).scenario
    assert scenario.intro.startswith(story)
    assert named(scenario.things, "Ombrel").place == named(scenario.creatures, "goblin chief").place
    assert any(goal.ending == "victory" and "carrying ombrel" in goal.when for goal in scenario.goals.values())
    assert "goblin" in {row.kind for row in scenario.tables["encounters"]}


@pytest.mark.parametrize(
    ("story", "boss"),
    [
        ("Lately a pack of wolves has made its lair here.", "monstrous wolf"),
        ("A band of undead has moved in.", "monstrous undead"),
        ("It is overrun with cave crickets and worse.", "monstrous cave cricket"),
        ("Recently a huge two-headed stoat has made its home here.", "huge two-headed stoat"),
    ],
)
def test_the_story_names_the_keeper(imported, watabou, story, boss):
    assert named(imported(watabou(story=story)).scenario.creatures, boss).leader


def test_water_floods_a_room_or_pools_in_it(imported, watabou):
    water = [{"x": x, "y": y} for x in range(-1, 2) for y in range(-3, 0)] + [{"x": 2, "y": -7}]
    scenario = imported(watabou(water=water)).scenario
    assert (room_at(scenario, -1, -3).water, room_at(scenario, 2, -7).water) == ("flooded", "pools")


def test_a_stair_on_the_same_cell_as_a_door_loses_neither(imported, watabou):
    export = watabou()
    export["doors"].append({"x": 5, "y": -6, "dir": {"x": 1, "y": 0}, "type": 8})
    scenario = imported(export).scenario
    ways = ways_of(scenario.rooms)[room_at(scenario, 2, -7).id]
    assert ways["east"].door == "great gate" and scenario.rooms[ways["down"].to].entrance


def test_a_room_that_the_map_cuts_off_is_joined_and_reported(imported, watabou):
    export = watabou()
    export["rects"].append({"x": 20, "y": 20, "w": 3, "h": 3})
    result = imported(export)
    assert ways_of(result.scenario.rooms)[room_at(result.scenario, 20, 20).id]
    assert result.summary.guessed["crawlways to parts that the map leaves cut off"] == 1


def test_a_room_too_far_off_for_a_scenario_to_hold_is_refused(imported, watabou):
    export = watabou()
    export["rects"][0]["y"] = 1_000_000
    with pytest.raises(InputError, match="damaged"):
        imported(export)
