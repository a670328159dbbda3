import os
from pathlib import Path

import pytest
import tomli
from hypothesis import given, settings
from hypothesis import strategies as st

from solo.errors import InputError
from solo.model.convert import to_toml
from solo.scenario import limits
from solo.scenario.checking import report
from solo.scenario.generating import generate
from solo.scenario.outline import Outline
from solo.scenario.problems import FaultyScenario
from solo.scenario.reading import Reading, load, loads, read_text, shipped
from solo.scenario.writing import dumps

START = 'title = "T"\n[rooms.hall]\nexits.north = { to = "crypt", door = "oak door" }\n[rooms.crypt]\n'
TRIGGER = '[[rooms.hall.on]]\ndo = "sing"\n'
MAP = '[region]\nmap = ["plains forest"]\n'


def errors(text, read=loads):
    with pytest.raises(FaultyScenario) as refusal:
        read(text)
    return refusal.value.problems


@pytest.mark.parametrize(
    ("addition", "cause"),
    [
        ('txet = "a"', "unknown key 'txet'; did you mean 'text'?"),
        ("across = true", "expected a number, but found true"),
        ('light = "brite"', "did you mean 'bright'?"),
        ('exits.down = "hal"', "no room 'hal'; did you mean 'hall'?"),
        ('exits.down = ""', "leads nowhere"),
        ('exits.n = "hall"\nexits.north = "hall"', "repeats 'north'"),
        ("position = [1]", "a position is [x, y]"),
        ('encounters = "beasts"', "no table 'beasts'"),
        ('[things.a]\nin = "here"', "no room or thing or creature 'here'"),
        ('[things.a]\nname = "old lamp"\n[things.b]\nkey = "Old Lamp"', "a name and not an id; did you mean 'a'?"),
        ('[things.a]\nkind = "tortch"', "did you mean 'torch'?"),
        ('[things.a]\n[creatures.b]\nin = "a"', "no room 'a'; that is the id of a thing"),
        ('[creatures.b]\nkind = "skelton"', "did you mean 'skeleton'?"),
        ('[creatures.b]\ncount = "1d6 +"', "not a dice expression"),
        ('[creatures.b]\ncount = "999999999d999999999"', "a die has from 1 to 1000 sides"),
        ("[creatures.b]\nperks.attacks = 1000000", "at most 20 extra attacks"),
        ('[creatures.b]\nperks.immune = "fyre"', "did you mean 'fire'?"),
        ('[traps.t]\non = "hall.south"', "no thing or door 'hall.south'"),
        ('[factions.f]\nlair = "attic"', "no room 'attic'"),
        ('[growth]\nprotect = "attic"', "'attic'"),
        ('[teach]\nwizard = "zzz"', "no spell 'zzz'"),
        (TRIGGER + 'roll = "strenth at 12"', "'strenth' is not an ability"),
        (TRIGGER + 'success.open = "crypt"', "no door or thing 'crypt'"),
        (TRIGGER + 'success.disarm = "oak door"', "no trap 'oak-door'"),
        (TRIGGER + 'success.move = { zzz = "hall" }', "'zzz'"),
        (TRIGGER + 'success.condition = "poisond"', "did you mean 'poisoned'?"),
        (TRIGGER + 'when = "carrying the lamp"', "cannot read the condition"),
        (TRIGGER + 'when = "not (stressed or in crpyt)"', "no room 'crpyt'; did you mean 'crypt'?"),
        (TRIGGER + 'when = "oak-door is opne"', "did you mean 'open'?"),
        (TRIGGER + 'when = "hall is dead"', "choose from visited"),
        (TRIGGER + 'when = "chance 7 in 6"', "impossible"),
        ('[things.a]\nin = "a"', "a is in a"),
        ('[items.a]\nkind = "a"', "a loop of kinds"),
        ('[tables]\na = [{ table = "a" }]', "a rolls on a"),
        ("[tables]\na = []", "no row that can come up"),
        ('[tables]\na = [{ range = "6-1" }]', "cannot read the range"),
        ('[things."a.b"]', "cannot be an id"),
        ('[things."a#2"]', "cannot be an id"),
        ("[things.party]", "a meaning of its own"),
        ("[things.a]\n[creatures.a]", "already used in things"),
        ('[goals.g]\nwhen = ""', "a goal needs a condition"),
        ('[region]\nmap = ["plains",\n"forrest"]', "no terrain 'forrest'; did you mean 'forest'?"),
        (MAP + "[region.sites.s]\nhex = [3, 1]", "no column 3 in row 1"),
        (MAP + "[region.sites.s]", "hex = [column, row]"),
        ('[[party]]\nclass = "wizzard"', "did you mean 'wizard'?"),
        ("text = “Cold.”", "curly quotes"),
        ('text = "a"\ntext = "b"', "the key 'text' is repeated"),
        ("[rooms.hall]", "given twice"),
        ("text = Cold and wet", 'text = "Cold and wet"'),
        ("safe = True", "write true in lower case"),
        ('text = "Cold', "never closed"),
        ("text\u00a0= 'a'", "no-break"),
        ("text = " + "[" * 3000, "nested at most 30"),
        ("text = " + "[" * 40 + "]" * 40, "nested at most 30"),
        ("text = 0x" + "f" * 5000, "far too large"),
    ],
    ids=lambda value: value[:40],
)
def test_a_fault_is_named_once_at_its_line(addition, cause):
    text = START + addition
    [error] = errors(text)
    assert cause in error.message
    assert error.line == text.count("\n") + 1
    assert text.splitlines()[-1].startswith(error.excerpt.removesuffix("..."))


@pytest.mark.parametrize(
    "addition",
    [
        TRIGGER + 'success = { open = ["Oak Door", "crypt.south"], block = "anywhere", give = "torch" }',
        TRIGGER + 'success = { move = { a = "here" }, remove = "rope", table = "setbacks" }\n[things.a]\nin = "party"',
        TRIGGER + 'when = "b is undead and b is not prone and torch is lit"\n[creatures.b]\nkind = "skeleton"',
        '[items.torch]\nkind = "torch"\nlight = 5',
        '[things.hall]\nin = "hall"',
        '[things.lair]\nin = "hall"\n[rooms.protect]',
    ],
)
def test_what_the_format_allows_is_not_faulted(addition):
    assert loads(START + addition).title == "T"


def test_every_error_comes_at_once_even_after_faulty_toml():
    text = 'title = “T”\n[rooms.hall]\nlight = dim\nsmel = "x"\nexits.up = "loft"\n[things.a]\nin = "a"'
    assert [error.line for error in errors(text)] == [1, 3, 4, 5, 7]


def test_an_unreadable_entry_does_not_fault_each_use_of_it():
    [error] = errors('title = "T"\nrooms.crypt = 3\nrooms.hall.exits.up = "crypt"')
    assert error.line == 2


def test_a_title_and_a_room_are_required():
    assert [error.message.split(";")[0] for error in errors("")] == [
        "the scenario has no title",
        "the scenario has no rooms",
    ]


def test_an_empty_id_in_a_list_means_none():
    [trigger] = loads(START + TRIGGER + 'success = { condition = "", give = ["", "torch"] }').rooms["hall"].on
    assert (trigger.success[0].condition, trigger.success[0].give) == ((), ("torch",))


def test_a_file_of_kinds_can_be_checked_but_not_played():
    library = Reading([{"bestiary": {"pike": {"hit_dice": 2}}}])
    assert report(library).problems == []
    with pytest.raises(InputError, match="include it"):
        library.playable()


def test_a_format_1_scenario_always_opens():
    scenario = load(Path(__file__).with_name("format-1.toml"))
    assert scenario.rooms["mill"].exits["down"].key == ("iron-key",)
    assert scenario.goals["bring-bell"].ending == "victory"


def test_a_newer_format_is_refused_without_faulting_its_new_keys():
    [error] = errors('title = "T"\nformat = 2\nweather = "odd"')
    assert (error.line, "upgrade Solo" in error.message) == (2, True)


def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path):
    clean = """title = "Café"
        [rooms."café"]
        light = "dim"
        exits.north = { to = "back-room", locked = 12 }
        [rooms.back-room]
        [things.urn]
        in = "café"
        on = [{ do = ["push"] }]"""
    messy = """\ufeffTitle = "Cafe\u0301"
        [Rooms."Café"]
        LIGHT = "Dim"
        exits.N = { To = "Back Room", locked = "12" }
        [rooms.Back_Room]
        [Things.Urn]
        in = "CAFE\u0301"
        [[things.urn.on]]
        do = "Push" """
    (tmp_path / "a.toml").write_bytes(messy.replace("\n", "\r\n").encode())
    assert load(tmp_path / "a.toml") == loads(clean)


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 5), ("utf-16", 1), ("utf-16-le", 5)])
def test_another_encoding_is_named_with_its_line(tmp_path, encoding, line):
    (tmp_path / "a.toml").write_bytes(f'{START}text = "café"'.encode(encoding))
    [error] = errors(tmp_path / "a.toml", load)
    assert (error.line, "UTF-8" in error.message) == (line, True)


class TestIncludes:
    @pytest.fixture
    def write(self, tmp_path):
        def write(name, text):
            path = tmp_path / "work" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
            return path

        return write

    def test_files_are_joined_and_each_is_read_once(self, write):
        write("parts/a.toml", "include = ['b.toml', '../main.toml']\nrooms.hall.exits.up = 'loft'\n[[on]]\ndo = 'a'")
        write("parts/b.toml", "format = 1\n[rooms.loft]\n[[on]]\ndo = 'b'")
        scenario = load(write("main.toml", f"format = 1\ninclude = ['parts\\a.toml', 'parts/b.toml']\n{START}"))
        assert list(scenario.rooms["hall"].exits) == ["north", "up"]
        assert [trigger.do for trigger in scenario.on] == [("a",), ("b",)]
        assert loads(dumps(scenario)) == scenario

    @pytest.mark.parametrize("own", ["on = { do = 'a' }", "[[rooms.hall.on]]\ndo = 'a'"])
    @pytest.mark.parametrize("added", ["[rooms.hall]\non = { do = 'b' }", "[[rooms.hall.on]]\ndo = 'b'"])
    def test_triggers_run_on_whether_in_a_list_or_alone(self, write, own, added):
        write("more.toml", added)
        main = write("main.toml", f"include = 'more.toml'\ntitle = 'T'\n[rooms.hall]\n{own}")
        assert [trigger.do for trigger in load(main).rooms["hall"].on] == [("a",), ("b",)]
        part = write("more.toml", added.replace("do =", "dew ="))
        assert [error.file for error in errors(main, load)] == [str(part)]

    def test_an_error_names_the_file_that_it_is_in(self, write):
        part = write("a.toml", "\ntitle = 'Other'\n[[on]]\nwhen = 'in attic'")
        found = errors(write("main.toml", f"include = 'a.toml'\n{START}[[on]]\ndo = 'x'"), load)
        assert [(error.file, error.line) for error in found] == [(str(part), 2), (str(part), 4)]

    @pytest.mark.parametrize("how", ["relative", "absolute", "link"])
    def test_an_include_cannot_leave_the_folder(self, write, how):
        outside = write("../outside.toml", "private = 'words'")
        name = {"relative": "../outside.toml", "absolute": outside.resolve(), "link": "link.toml"}[how]
        main = write("main.toml", f"include = '{name}'\n{START}")
        if how == "link":
            if os.name == "nt":
                pytest.skip("making a link needs a privilege on Windows")
            main.with_name("link.toml").symlink_to(outside)
        [error] = errors(main, load)
        assert "outside the scenario's folder" in error.message

    def test_a_missing_file_gets_a_suggestion_and_its_rooms_are_not_faulted(self, write):
        write("cellars.toml", "[rooms.cellar]")
        [error] = errors(write("main.toml", f"include = 'celars.toml'\n{START}exits.down = 'cellar'"), load)
        assert "did you mean 'cellars.toml'?" in error.message

    def test_nesting_is_limited(self, write):
        for number in range(limits.DEEPEST_INCLUDE + 2):
            write(f"{number}.toml", f"include = '{number + 1}.toml'")
        [error] = errors(write("main.toml", f"include = '0.toml'\n{START}"), load)
        assert "nested at most 10" in error.message

    def test_size_is_limited(self, write):
        [error] = errors(write("main.toml", "#" * (limits.MOST_BYTES + 1)), load)
        assert "10 MB" in error.message


@pytest.mark.parametrize(
    "text", ['"=,]\\"=,]"', "'=,]\\'", '"""=,\n]""=\\""",""""', "'''=,\n]''=''''", '"" # =,] "', "'#' "]
)
def test_marks_in_text_and_comments_are_not_counted_as_values(text):
    toml = f"a = {text}\nb = [1, 2]\n"
    assert tomli.loads(toml)["b"] == [1, 2] and Outline(toml).values() == 4


def test_rooms_and_containers_are_limited():
    [error] = errors(START + "".join(f"[rooms.r{number}]\n" for number in range(limits.MOST_ROOMS)))
    assert "at most 10,000 rooms" in error.message
    boxes = "".join(f'[things.b{number + 1}]\nin = "b{number}"\n' for number in range(40))
    [error] = errors(f"{START}[things.b0]\n{boxes}")
    assert "nested at most 30" in error.message


def test_an_unknown_name_suggests_a_shipped_one():
    name = next(iter(shipped()))
    with pytest.raises(InputError, match=f"did you mean '{name}'"):
        load(name[:-1])


def test_awkward_text_reads_back_equal():
    scenario = loads(START + r'text = "a \"\"\" b\n\\ c\""' + "\n" + 'details."é, a.b" = ["x\\ny", "z"]')
    assert loads(dumps(scenario)) == scenario


def places_in(value, path=()):
    yield path
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield from places_in(child, (*path, key))


SAMPLE = generate(3, 6, 1, None, 0)
ODD_VALUES = ["", "x", "target", "party", "not x", "x is y", 0, -1, 10**18, 1.5, True, [], [[]], [""], {}, {"": ""}]


@settings(max_examples=250)
@given(st.sampled_from(list(places_in(to_toml(SAMPLE)))[1:]), st.sampled_from(ODD_VALUES))
def test_no_value_in_any_place_crashes_the_check(path, value):
    table = holder = to_toml(SAMPLE)
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    reading = Reading([table])
    assert set(reading.errors()) <= set(report(reading).problems)


def test_faults_in_a_very_long_file_are_placed_on_their_lines():
    rooms = "".join(f'[rooms.r{n}]\ntext = "{"Dust. " * 70}"\n' for n in range(1000))
    faults = ['exits.north = "nowhere-at-all"', 'sucess = "Hush."', 'light = "gloomy"']
    text = f'title = "T"\nlevel = 99\n{rooms}{faults[0]}\n'
    text += f"[[rooms.r5.on]]\n[[rooms.r5.on]]\n{faults[1]}\n[rooms.z]\n{faults[2]}"
    assert [problem.excerpt for problem in read_text(text).errors()] == ["level = 99", *faults]


def test_a_great_many_things_may_be_offstage_or_share_their_rooms_id():
    things = "".join(f'[things.t{n}]\nin = "nowhere"\n' for n in range(10_001))
    assert len(loads(f'title = "T"\n[rooms.well]\n[things.well]\nin = "well"\n{things}').things) == 10_002


def test_a_markdown_fence_is_named_as_the_fault():
    problems = read_text('```toml\ntitle = "T"\n[rooms.hall]\n```\n').errors()
    assert [(each.line, "fence" in each.message) for each in problems] == [(1, True), (4, True)]


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_VALUES"])
def test_a_scenario_that_could_not_be_opened_again_is_not_written(solo, empty_folder, monkeypatch, limit):
    monkeypatch.setattr(f"solo.scenario.writing.{limit}", 100)
    assert "too large to open" in solo("generate", "-o", "vast.toml", status=1).output
    assert not (empty_folder / "vast.toml").exists()


PADDING = f"# {'x' * limits.LARGE}\n"


@pytest.mark.parametrize("name", shipped())
def test_a_large_file_reads_as_a_small_one_does_and_in_the_same_order(name):
    text = dumps(load(name))
    assert dumps(loads(PADDING + text)) == text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("text = Dust", "needs quotes"),
        ("aka = " + "[" * 50_000 + "]" * 50_000, "30 deep"),
        ("aka = " + "[" * 50_000, "30 deep"),
        ('aka = [x",' + "[" * 50_000 + '"]', "cannot be read"),
        ("across = " + "9" * 400, "too large"),
    ],
    ids=range(5),
)
def test_a_large_file_has_its_syntax_explained(line, cause):
    [error] = errors(PADDING + START + line)
    assert (error.line, cause in error.message) == (6, True)


@pytest.mark.parametrize("padding", ["", PADDING], ids=["small", "large"])
def test_a_detail_called_name_or_when_can_be_of_any_length(padding):
    words = "Not now, or ever. " * 100
    scenario = loads(f'{padding}{START}details.name = "{words}"\ndetails.when = [{{ text = "{words}" }}]')
    assert [room.details["name"] for room in scenario.rooms.values() if room.details] == [words.strip()]


@pytest.mark.parametrize("padding", ["", PADDING], ids=["small", "large"])
@pytest.mark.parametrize(("heap", "refused"), [(10, False), (11, True)])
def test_a_heap_is_counted_however_it_is_spelled(padding, heap, refused):
    places = ['in = "hall"', 'In = " Hall"', 'IN = "ha\\u0001ll"']
    things = "".join(f'[Things."T {n}"]\n{places[n % 3]}\n[things.t_{n}]\ncount = "100"\n' for n in range(heap))
    found = read_text(padding + START + things).errors()
    assert [error.message for error in found] == ["'hall' can hold at most 1,000 things"] * refused


@pytest.mark.parametrize("nest", ["not {}", "(a or {})", "a or b and ({})", "not (a or b and {})"])
def test_a_large_file_has_its_conditions_held_to_the_same_depth_before_it_is_converted(nest):
    condition = "a or b and c"
    while not read_text(text := f'{START}[goals.g]\nwhen = "{condition}"').errors():
        assert not read_text(PADDING + text).errors()
        condition = nest.format(condition)
    reading = read_text(PADDING + text)
    assert reading.world is None and "30 deep" in reading.errors()[0].message


def test_a_band_of_less_than_nobody_makes_no_room_for_others():
    counts = ["1d2 - 999", *["40"] * 6]
    bands = "".join(f'[creatures.c{n}]\nin = "hall"\ncount = "{count}"\n' for n, count in enumerate(counts))
    assert [error.message for error in errors(START + bands)] == ["a room can hold at most 200 creatures"]


def test_a_limit_in_a_small_file_is_reported_on_its_line_with_the_other_errors():
    found = errors(f'{START}name = "{"x" * 201}"\nexits.up = "loft"')
    assert [(error.line, error.message[:9]) for error in found] == [(5, "a name ca"), (6, "no room '")]


def test_a_flood_of_clashes_between_files_is_cut_short():
    flags = [{"flags": {f"f{n}": value for n in range(limits.MOST_ERRORS + 1)}} for value in (1, 2)]
    found = Reading(flags).errors()
    assert (len(found), sum("5,000 errors" in error.message for error in found)) == (200, 1)
