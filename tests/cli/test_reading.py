"""What a person reads, as against what a script is sent."""

import re
from pathlib import Path

from playing import Play

from solo.cli.screen import drawn

PEDLAR = """
[rooms.hall]
light = "bright"
[creatures.pedlar]
in = "hall"
attitude = "wary"
topics = { pins = "Sharp.", ribbons = "Red." }
"""


def test_the_pool_is_seen_to_fill_and_a_free_deed_adds_nothing(solo, mill):
    replies = solo("play", mill, "--seed", "1", typed="north\nlook\nwait\nwait\nwait\nwait\nwait\n").stdout.split("> ")
    assert "Time passes. Pool: 1 of 6 dice." in replies[1] and "Pool" not in replies[2]
    assert "The hour is nearly up. Pool: 5 of 6 dice." in replies[6]
    assert replies[7].count("Pool") == 1


def test_the_battlefield_is_drawn_once_a_turn_and_on_request(solo, mill):
    replies = solo("play", mill, "--seed", "1", "--alone", typed="north\neast\ndefend\nlook\ndefend\n").stdout
    arrival, first_action, look, second_action = replies.split("> ")[2:]
    assert "Round 1" in arrival and "Round 1" in look and "Round 2" in second_action
    assert "Round" not in first_action and "It is still Tamsin's turn." in first_action


def test_whose_turn_it_is_is_said_once_however_many_things_are_taken(solo, mill):
    with open(mill, "a", encoding="utf-8") as file:
        file.writelines(f'[things.{name}]\nin = "store"\n' for name in ("hat", "mug", "pin"))
    reply = solo("play", mill, "--seed", "1", "--alone", typed="north\neast\ntake all\n").stdout.split("> ")[-1]
    assert reply.count(" takes the ") == 3 and reply.count("It is still") == 1
    assert reply.rstrip().endswith("It is still Tamsin's turn.")


def test_a_hit_is_green_for_the_party_and_red_for_a_foe(mill):
    play = Play(Path(mill).read_text().replace('title = "The Mill"', ""))
    play("north", "east")
    colours = set()
    for _ in range(12):
        for line in play("attack").lines:
            if line.event["type"] == "attack" and line.event["success"]:
                colours.add((line.event["who"].ally, drawn(line, 80)[-1][-1][1]))
    assert colours == {(True, "green"), (False, "red")}


def test_a_hint_says_each_name_once_where_it_can():
    hint = Play(PEDLAR)("talk to the pedlar", "hint").text
    assert re.search(r"intimidate, deceive, bribe: pedlar", hint)
    assert "pedlar about: pins, ribbons" in hint


def test_the_journal_keeps_the_story_and_leaves_out_the_dice(solo, mill):
    shown = solo("play", mill, "--seed", "1", typed="north\neast\n" + "attack\n" * 3 + "note 2 (1d6: 2)\n").stdout
    story = solo("journal").stdout
    assert "damage (" in shown and "damage" in story and "damage (" not in story and "1d6" in story


def test_a_sheet_can_be_just_one_members_powers():
    shown = Play()("sheet Berrin spells").text
    assert "healing word" in shown and "Gear" not in shown and "second wind" not in shown


def test_help_gives_every_summary_in_full(solo):
    assert "..." not in solo("help").stdout.partition("Commands:")[2]
