import pytest
from scenes import alone, hall

from solo.scenario.importing import import_text
from solo.scenario.writing import dumps


def rows(result):
    return {id: [(row.say, row.weight) for row in table] for id, table in result.scenario.tables.items()}


@pytest.mark.parametrize(
    "text",
    [
        "1-3 Fog, thick\n4 Hail\n",
        "01–03. Fog, thick\r\n\r\n04. Hail\r\n",
        'Roll,Result\n1-3,"Fog, thick"\n4,Hail\n',
        '```csv\nResult,Roll\n"Fog, thick",1-3\nHail,4\n```\n',
        "1-3;Fog, thick\n4;Hail\n;\n",
        "1\t3\tFog, thick\n4\t4\tHail\n",
        "| Roll | Result |\n|---|---|\n| 1-3 | Fog, thick |\n| 4 | Hail |\n",
        "d4 Weather\n1-3 Fog, thick\n4 Hail\n",
        'min,max,result\n1.0,3.0,"Fog, thick"\n4.0,4.0,Hail\n',
        '03-Jan,"Fog, thick"\n4,Hail\n',
        "1-3.;Fog, thick\n4.;Hail\n",
        "1;3;Fog, thick\n;;4;Hail\n",
        "1,2,3 Fog, thick\n4 Hail\n",
        "1, 2 or 3: Fog, thick\n4: Hail\n",
        "01-Mar;Fog, thick\n4;Hail\n",
        "\x1b[32m1-3 Fog, thick\x1b[0m\n# Rare\n4 Hail\n",
    ],
)
def test_every_spelling_of_a_table_reads_alike(text):
    assert rows(import_text(text, "weather.txt")) == {"weather": [("Fog, thick", 3), ("Hail", 1)]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,2 bats\n2,3 rats\n", [("2 bats", 1), ("3 rats", 1)]),
        ("1,2 bats\n2,Rats\n3,4 toads\n4,Ogre\n", [("2 bats", 1), ("Rats", 1), ("4 toads", 1), ("Ogre", 1)]),
        ("1,2,Bats\n3,4,5 rats\n", [("Bats", 2), ("5 rats", 2)]),
    ],
)
def test_a_quantity_after_a_comma_is_no_part_of_the_range(text, expected):
    assert rows(import_text(text, "vermin.txt")) == {"vermin": expected}


@pytest.mark.parametrize(
    "text",
    ["d4 Weather\n3 or less Fog, thick\n4+ Hail\n", "Weather (d4)\n1-3 - Fog, thick\n4 - Hail\n"],
)
def test_ranges_may_be_open_or_set_off_by_a_dash(text):
    assert rows(import_text(text, "sky.txt")) == {"weather": [("Fog, thick", 3), ("Hail", 1)]}


@pytest.mark.parametrize(
    "lines",
    [
        ["10 gold pieces", "50 feet of rope", "A rusty dagger", "3 torches"],
        ["1,000 gold pieces", "2,500 silver pieces", "A ruby", "A sword"],
        ["d4 goblins", "d6 rats", "An ogre", "d8 bats"],
        ["2 goblins", "1d4 wolves", "3 skeletons", "An ogre", "5 giant rats", "1 ghoul"],
    ],
)
@pytest.mark.parametrize("headed", [False, True])
def test_quantities_stay_in_their_rows(lines, headed):
    result = import_text("\n".join([f"d{len(lines)} Finds"] * headed + lines), "finds.txt")
    assert rows(result) == {"finds": [(line, 1) for line in lines]}


def test_a_dash_after_the_number_is_no_range():
    result = import_text("1 - 10 gold pieces\n2 - A dagger\n", "loot.txt")
    assert rows(result) == {"loot": [("10 gold pieces", 1), ("A dagger", 1)]}


def test_headings_part_lists_that_have_no_numbers():
    result = import_text("d2 Smells\nSmoke\nRot\n2d2 Sounds\nDrip\nBell\nCry\n")
    assert rows(result) == {"smells": [("Smoke", 1), ("Rot", 1)], "sounds": [("Drip", 1), ("Bell", 2), ("Cry", 1)]}


def test_markdown_headings_name_its_lists_and_tables():
    text = "# Notes\n## Smells\n- Smoke\n- Rot\n### Sounds\n1. Drip\n1. Cry\n"
    text += "## Mood\n| 2d2 | Result |\n|---|---|\n| **2** | Rage |\n| **3-4** | **Joy** |\n"
    result = import_text(text, "notes.md")
    assert not result.summary.warnings
    assert rows(result) == {
        "smells": [("Smoke", 1), ("Rot", 1)],
        "sounds": [("Drip", 1), ("Cry", 1)],
        "mood": [("Rage", 1), ("Joy", 3)],
    }


@pytest.mark.parametrize("mark", "\t|")
def test_a_cell_may_open_with_speech(mark):
    result = import_text(f'1{mark}"Halt!" says Ned\n2{mark}Hail\n', "road.txt")
    assert rows(result) == {"road": [('"Halt!" says Ned', 1), ("Hail", 1)]}


def test_a_row_that_another_covers_is_never_rolled():
    assert rows(import_text("d4 Sky\n1-4 Fog\n2 Hail\n")) == {"sky": [("Fog", 4), ("Hail", 0)]}


def test_a_heading_may_add_to_its_die():
    result = import_text("d2 Sky\n1 Fog\n2 Sun\nd2+2 Sea\n3 Calm\n4 Swell\n")
    assert rows(result) == {"sky": [("Fog", 1), ("Sun", 1)], "sea": [("Calm", 1), ("Swell", 1)]}


@pytest.mark.parametrize(
    ("text", "tables"),
    [
        ("d2 Sky\n1 Fog\n2 Sun\nd100 Sea\n1 Calm\n50 Swell\n100 Gale", {"sky": "Fog Sun", "sea": "Calm Swell Gale"}),
        ("2d6 Mood\n2 Rage\n7 Calm\n12 Joy", {"mood": "Rage Calm Joy"}),
        ("d6 Sky\n1 - 3 Fog\n4 - 5 Rain\n6 - Sun", {"sky": "Fog Rain Sun"}),
        ("d3 Foes\n1 Wolves that\nhunt (2d4)\n2 Ogre\n3 Imp", {"foes": "Wolves that hunt (2d4) Ogre Imp"}),
        ("d20 Foes\nOgre\nd4 imps", {"foes": "Ogre d4 imps"}),
        ("1,100 gold\n2,200 gold\n3,A gem", {"table": "100 gold 200 gold A gem"}),
    ],
)
def test_rows_and_headings_are_told_apart(text, tables):
    assert {id: " ".join(say for say, _ in table) for id, table in rows(import_text(text)).items()} == tables


def test_five_dice_are_weighed_too():
    assert rows(import_text("5d6 Sky\n5 Fog\n6-29 Sun\n30 Hail\n")) == {"sky": [("Fog", 1), ("Sun", 7774), ("Hail", 1)]}


def test_a_plain_list_has_even_odds():
    assert rows(import_text("Fog, thick\n2 suns\nHail\n", "sky.txt")) == {
        "sky": [("Fog, thick", 1), ("2 suns", 1), ("Hail", 1)]
    }


@pytest.mark.parametrize(
    "text",
    [
        '"Fog, thick"\nHail\n',
        "Fog, thick\nHail\n",
        '"Fog, thick",\n"Hail",\n,\n',
        "Fog;thick\nHail;\n",
        'sep=,\n# Exported today\n"Fog, thick"\nHail\n',
    ],
)
def test_a_spreadsheet_with_no_ranges_is_a_plain_list(text):
    assert rows(import_text(text, "sky.csv")) == {"sky": [("Fog, thick", 1), ("Hail", 1)]}


@pytest.mark.parametrize(
    "text",
    [
        "Price,Roll,Item\n20,1-3,Bell\n2.5,4,Key\n7,5,Rope\n",
        "Price,Min,Max,Item\n20,1,3,Bell\n2.5,4,,Key\n7,5,5,Rope\n",
        "Price,Item,Max,Min\n20,Bell,3,1\n\n2.5,Key,4,4\n\n7,Rope,5,5\n",
        "Roll,Price,Item\n1-3,20,Bell\n4,2.5,Key\n5,7,Rope\n",
        ",20,Bell,03-Jan\n,2.5,Key,4\n,7,Rope,5\n",
    ],
)
def test_a_column_of_prices_is_not_taken_for_the_range(text):
    assert rows(import_text(text, "shop.csv")) == {"shop": [("20, Bell", 3), ("2.5, Key", 1), ("7, Rope", 1)]}


def test_each_table_in_a_sheet_has_its_own_columns():
    result = import_text("d2,Sky\n1,Fog\n2,Hail\nd4,Loot\n1,3,Bell\n4,4,Key\n", "all.csv")
    assert rows(result) == {"sky": [("Fog", 1), ("Hail", 1)], "loot": [("Bell", 3), ("Key", 1)]}


def test_a_first_row_that_could_be_a_header_is_pointed_out():
    [warning] = import_text("Result\nFog\nHail\n", "sky.csv").summary.warnings
    assert "line 1" in warning and "Result" in warning
    assert not import_text("1,Fog\n2,Hail\n", "sky.csv").summary.warnings


def test_speech_in_a_list_keeps_its_quotes():
    assert rows(import_text('"Run!" cries Ned\nHail\n', "sky.csv")) == {"sky": [('"Run!" cries Ned', 1), ("Hail", 1)]}


def test_a_null_is_a_key_left_out():
    pike = '{"name": "Pike", "hit_points": 5, "size": null, "desc": null, "actions": null}'
    assert import_text(pike).scenario == import_text('{"name": "Pike", "hit_points": 5}').scenario


def test_two_dice_favour_the_middle():
    assert rows(import_text("2d6 Mood\n2 Rage\n3-11 Calm\n12 Joy\n")) == {
        "mood": [("Rage", 1), ("Calm", 34), ("Joy", 1)]
    }


def test_gaps_and_overlaps_name_the_row():
    result = import_text("d100 Sky\n1-50 Fog\n50-60 Hail\n71-90 Sun\n")
    assert rows(result) == {"sky": [("Fog", 50), ("Hail", 10), ("Sun", 20)]}
    overlap, gap, short = result.summary.warnings
    assert "line 3 (Hail)" in overlap and "overlaps" in overlap
    assert "line 4 (Sun)" in gap and "61-70" in gap and "91-100" in short


def test_datasworn_keeps_references_and_each_licence(imported):
    def oracle(name, licence, *rows):
        source = {"title": "Marsh Book", "authors": [{"name": "A. Heron"}], "license": licence}
        return {"_id": f"marsh/oracles/{name}", "dice": "1d6", "rows": rows, "_source": source}

    refers = {"min": 5, "max": 6, "text": "__A [bird](id:x)__", "oracle_rolls": [{"oracle": "marsh/oracles/birds"}]}
    contents = {
        "sights": oracle("sights", "free", {"min": 1, "max": 4, "text": "Reeds"}, refers),
        "birds": oracle("birds", "not for sale", {"roll": {"min": 1, "max": 6}, "text": "Bittern"}),
    }
    result = imported({"datasworn_version": "0.1.0", "oracles": {"marsh": {"contents": contents}}})
    assert rows(result) == {"sights": [("Reeds", 4), ("A bird", 2)], "birds": [("Bittern", 6)]}
    assert result.scenario.tables["sights"][1].table == "birds"
    assert result.scenario.credit[1] == "From Marsh Book by A. Heron; licence: not for sale. Tables: birds."


def test_datasworn_rolls_that_would_loop_stay_as_text(imported):
    def oracle(name, *others):
        rows = [
            {"min": n, "max": n, "text": "Again", "oracle_rolls": [{"oracle": to}]} for n, to in enumerate(others, 1)
        ]
        return {"_id": f"marsh/{name}", "rows": rows}

    result = imported({"oracles": [oracle("ebb", None, "marsh/flow"), oracle("flow", "marsh/ebb")]})
    assert [row.table for table in result.scenario.tables.values() for row in table] == ["", "flow", ""]
    assert result.summary.kept_as_text["further rolls that a row asks for"] == 2


def test_an_srd_monster_is_put_in_this_games_terms(imported):
    def harm(dice, type):
        return {"damage_dice": dice, "damage_type": {"index": type}}

    routine = [{"action_name": "Peck", "count": 2}, {"action_name": "Honk", "count": 1}]
    save = {"dc_type": {"index": "con"}, "dc_value": 13, "success_type": "half"}
    choice = {"choose": 1, "from": {"options": [harm("1", "cold"), harm("1", "fire")]}}
    goose = {
        "name": "Dire Goose",
        "hit_points": 30,
        "hit_dice": "4d10",
        "armor_class": [{"value": 13}],
        "strength": 15,
        "intelligence": 3,
        "speed": {"walk": "30 ft.", "fly": "50 ft.", "hover": True},
        "damage_resistances": ["piercing from nonmagical weapons"],
        "special_abilities": [{"name": "Grudge"}],
        "actions": [
            {"name": "Multiattack", "actions": routine},
            {"name": "Peck", "attack_bonus": 4, "damage": [harm("1d6+2", "piercing"), choice]},
            {
                "name": "Honk",
                "desc": "Each creature in a 15-foot cone.",
                "dc": save,
                "damage": [harm("2d6", "thunder")],
            },
        ],
    }
    creature = imported([goose]).scenario.bestiary["dire-goose"]
    assert (creature.hp, creature.hit_dice, creature.defense, creature.speed) == (30, 4, 13, 60)
    assert creature.abilities == {"strength": 2, "intelligence": -4}
    assert (creature.perks.attacks, creature.perks.speeds, creature.perks.resist) == (1, {"fly": 100}, ("nonmagical",))
    assert (creature.attacks[0].damage, creature.attacks[0].on_hit[0].damage) == ("1d6+2 piercing", "1 cold")
    assert creature.powers["honk"].effects[0].avoid == "constitution at 13" and "grudge" in creature.lore


def test_a_monsters_counts_and_damage_types_may_be_spelled_as_other_programs_save_them(imported):
    bite = {"name": "Bite", "attack_bonus": 3, "damage": [{"damage_dice": "1d6", "damage_type": {"index": "FIRE "}}]}
    flurry = {"name": "Multiattack", "actions": [{"action_name": "Bite", "count": 2.0}]}
    newt = imported([{"name": "Newt", "hit_points": 5, "actions": [flurry, bite]}]).scenario.bestiary["newt"]
    assert (newt.perks.attacks, newt.attacks[0].damage) == (1, "1d6 fire")


def test_a_monster_makes_each_attack_of_its_routine_with_its_venom(imported):
    def attack(name, dice, desc=""):
        return {"name": name, "attack_bonus": 50, "desc": desc, "damage": [{"damage_dice": dice}] * bool(dice)}

    steps = [{"action_name": name, "count": n} for name, n in (("Bite", 1), ("Tendril", 4), ("Stings", 2))]
    venom = "A DC 15 Constitution saving throw, taking 7 (2d6) poison damage if it fails, or half as much if not."
    actions = [{"name": "Multiattack", "actions": steps}, attack("Bite", "2"), attack("Tendril", "")]
    wasp = {
        "name": "Wasp",
        "hit_points": 900,
        "speed": {"walk": "30 ft."},
        "actions": [*actions, attack("Sting", "1", venom)],
    }
    bestiary = dumps(imported([wasp]).scenario).partition("[bestiary")
    play = alone(
        hall()
        + '[creatures.foe]\nin = "hall"\nkind = "wasp"\nattitude = "hostile"\nmorale = 12\n'
        + "".join(bestiary[1:])
    )
    play("defend", "defend", "defend", "defend")
    assert [event["weapon"] for event in play.events("attack")] == ["bite", "sting", "sting"]
    assert len(play.events("roll", ability="constitution", difficulty=15)) == 2


@pytest.mark.parametrize("text", ["1-2 Bats\n3, 4 Rats\n", "1, 2 Bats\n3-4 Rats\n", "1 or 2 Bats\n3 or 4 Rats\n"])
def test_listed_results_can_stand_beside_ranges(text):
    assert rows(import_text(text, "vermin.txt")) == {"vermin": [("Bats", 2), ("Rats", 2)]}


def test_in_a_csv_file_a_comma_always_ends_the_range():
    assert rows(import_text("1,2 bats\n3,4 rats\n", "vermin.csv")) == {"vermin": [("2 bats", 1), ("4 rats", 1)]}
