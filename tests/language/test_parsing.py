import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from language.weighing import labelled

from solo import content
from solo.errors import InputError
from solo.language.declarations import UNCLEAR, Phrase, Vocabulary
from solo.language.frames import verbs
from solo.language.lexicon import entries, reported
from solo.language.parsing import LONGEST_LINE, parse

LINES = labelled("lines.txt")
SCENE = Vocabulary(
    members=("Ilse", "Brannoc"),
    names=("cloak and dagger", "Book of Take and Give", "St. Orrin's key", "light crossbow", "open book", "drink"),
    verbs=("wind up", "scry"),
    powers=("Second Wind", "Shield Wall"),
)


def verbs_of(line, vocabulary=None):
    return [each.verb for each in parse(line, vocabulary)]


def only(line, vocabulary=None):
    (declaration,) = parse(line, vocabulary)
    return declaration


def objects(declaration):
    return [(phrase.link, *map(" ".join, phrase.names)) for phrase in declaration.phrases]


def test_each_listed_line_begins_with_an_accepted_action():
    def first(line):
        return next((reported(each.verb) for each in parse(line) if each.verb and not each.negated), "-")

    assert {line: first(line) for accepted, line in LINES if first(line) not in accepted} == {}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("n then e", ["go", "go"]),
        ("take key.n.e", ["take", "go", "go"]),
        ("n, e, s", ["go", "go", "go"]),
        ("take the key and open the door", ["take", "open"]),
        ("take sword and torch", ["take"]),
        ("I look her up and down", ["examine"]),
        ("go up and then down", ["go", "go"]),
        ("take key and light torch", ["take", "light"]),
        ("go north and rest", ["go", "rest"]),
        ("take key. qwfp. n", ["take", UNCLEAR, "go"]),
        ("say come out and fight", ["talk"]),
        ('say "hello" and go north', ["talk", "go"]),
        ("push it to see if it opens and shuts", ["push"]),
        ("open it or break it", ["open"]),
        ("I go over and open the chest", ["open"]),
        ("x altar then i", ["examine", "inventory"]),
        ("open the door. is it dark?", ["open", "question"]),
    ],
)
def test_clauses_are_told_from_lists(line, expected):
    assert verbs_of(line) == expected


def test_a_full_declaration_is_taken_apart():
    declaration = only("I'll carefully pick the lock of the big wooden door with my picks")
    assert (declaration.verb, declaration.manner) == ("pick", "carefully")
    assert objects(declaration) == [("", "the lock of the big wooden door"), ("with", "my picks")]


def test_using_something_to_do_a_deed_makes_it_the_tool():
    declaration = only("use the crowbar to force the lid")
    assert (declaration.verb, objects(declaration)) == ("break", [("", "the lid"), ("with", "the crowbar")])


@pytest.mark.parametrize(
    ("line", "verb", "expected"),
    [
        ("I take out my rope and give it to Ilse", "give", [("", "my rope"), ("to", "ilse")]),
        ("I touch Ilse and cast bless", "cast", [("", "bless"), ("on", "ilse")]),
        ("I hit Ilse with bless", "cast", [("", "bless"), ("on", "ilse")]),
        ("I check whether the iron door is hot", "examine", [("", "the iron door")]),
        ("get the gate unlocked", "unlock", [("", "the gate")]),
        ("take a second healing potion", "take", [("", "a second healing potion")]),
        ("give the ghoul that ring", "give", [("", "the ghoul"), ("", "that ring")]),
        ("take the key tonight", "take", [("", "the key")]),
        ("I put it in my bag", "put", [("", "it"), ("in", "my bag")]),
        ("I ease it into the jar", "put", [("", "it"), ("into", "the jar")]),
        ("I knock it back", "drink", [("", "it"), ("back",)]),
        ("I leg it", "flee", []),
        ("give Ilse guidance", "cast", [("", "guidance"), ("on", "ilse")]),
        ("throw Ilse a bless", "cast", [("", "a bless"), ("on", "ilse")]),
        ("we head inside, weapons drawn", "go", [("inside",)]),
        ("I open the door, my torch held high", "open", [("", "the door")]),
        ("break off a piece of pew", "break", [("", "a piece of pew")]),
    ],
)
def test_the_deed_keeps_its_objects(line, verb, expected):
    declaration = only(line, SCENE)
    assert (declaration.verb, objects(declaration)) == (verb, expected)


@pytest.mark.parametrize(("command", "verb"), [("tie the rope back", "tie"), ("try the gizmo", "use")])
def test_a_bare_command_is_never_doubted(command, verb):
    assert verbs_of(command) == [verb]
    assert verbs_of(f"I'll {command}") == ["improvise"]


@pytest.mark.parametrize(("name", "otherwise"), [("opinion", "improvise"), ("watch", "watch"), ("cover", "hide")])
def test_a_thing_in_view_is_never_a_figure_of_speech(name, otherwise):
    assert verbs_of(f"take the {name}") == [otherwise]
    assert verbs_of(f"take the {name}", Vocabulary(names=(f"old {name}",))) == ["take"]


@pytest.mark.parametrize(
    ("line", "verb"),
    [("toss the claw", "throw"), ("put the light out", "extinguish"), ("I take the sword on the altar", "take")],
)
def test_handling_a_thing_in_view_is_no_blow_and_no_spell(line, verb):
    assert verbs_of(line, Vocabulary(names=("claw", "sword", "altar"), powers=("Light",))) == [verb]


def test_a_writers_verb_is_never_dropped_as_a_preliminary():
    assert verbs_of("I kneel and open it") == ["open"]
    assert verbs_of("I kneel and open it", Vocabulary(verbs=("kneel",))) == ["improvise", "open"]


@pytest.mark.parametrize("clause", ["that hit me", "that bit Ilse", "that ran", "that Ilse wounded", "who hit me"])
def test_a_relative_clause_is_no_part_of_the_name(clause):
    declaration = only(f"attack the goblin {clause}", SCENE)
    assert (objects(declaration), declaration.purpose) == ([("", "the goblin")], clause)


@pytest.mark.parametrize("clause", ["that hit me", "that just hit me"])
def test_a_relative_clause_can_follow_the_one(clause):
    declaration = only(f"attack the one {clause}")
    assert (objects(declaration), declaration.purpose) == ([("", "the one")], clause)


@pytest.mark.parametrize(
    ("line", "name", "verb"),
    [
        ("throw the message", "message", "throw"),
        ("I get Scruffy", "Scruffy", "take"),
        ("I go to the mystery", "mystery", "go"),
    ],
)
def test_what_is_in_view_is_no_figure_of_speech(line, name, verb):
    assert verbs_of(line) != [verb]
    assert verbs_of(line, Vocabulary(names=(name,))) == [verb]


def test_exceptions_are_kept_apart():
    assert only("take all but skull and rope").phrases == (Phrase("", (("all",),), (("skull",), ("rope",))),)


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("I start shoving it aside", "shove aside"),
        ("give it a shove", "shove"),
        ("she rings", ""),
        ("rang bell", "ring"),
    ],
)
def test_the_players_own_verb_is_in_its_base_form(line, word):
    assert parse(line)[0].word == word


def test_a_word_is_a_verb_only_where_a_verb_can_stand():
    assert objects(only("take the open book")) == [("", "the open book")]


@pytest.mark.parametrize("name", ["cloak and dagger", "Book of Take and Give", "St. Orrin's key", "light crossbow"])
def test_a_name_in_view_is_kept_whole(name):
    declaration = only(f"take rope and {name}", SCENE)
    assert len(declaration.phrases[0].names) == 2


@pytest.mark.parametrize(
    "line",
    ["Brannoc, open it", "open it, Brannoc", "tell Brannoc to open it", "have Brannoc open it", "Brannoc opens it"],
)
def test_orders_name_their_actor(line):
    assert (only(line, SCENE).actor, only(line, SCENE).verb) == ("brannoc", "open")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Ilse hunts while Brannoc forages", [("ilse", "hunt"), ("brannoc", "forage")]),
        ("Ilse hunts while I forage", [("ilse", "hunt"), ("", "forage")]),
        ("I search, while Brannoc is picking the lock", [("", "search"), ("brannoc", "pick")]),
        ("wait while Brannoc picks the lock", [("brannoc", "pick")]),
        ("I search while Brannoc holds the torch", [("", "search")]),
        ("I attack while Brannoc is down", [("", "attack")]),
        ("I search while I wait", [("", "search")]),
    ],
)
def test_while_joins_two_orders_but_not_a_deed_and_its_circumstance(line, expected):
    assert [(each.actor, each.verb) for each in parse(line, SCENE)] == expected


@pytest.mark.parametrize(
    ("line", "asked"),
    [
        ("heard any rumours?", "have you heard any rumours?"),
        ("got any rope", "have you got any rope"),
        ("know a good inn?", "do you know a good inn?"),
    ],
)
def test_a_clipped_question_is_made_whole(line, asked):
    assert (only(line).verb, only(line).rest) == ("question", asked)


@pytest.mark.parametrize("retraction", ["no", "no wait", "actually, no", "scratch that", "on second thoughts"])
def test_a_deed_that_is_taken_back_is_not_done(retraction):
    assert verbs_of(f"I pull the lever, {retraction}, I search") == ["search"]


@pytest.mark.parametrize(
    "line", ["I put the dagger in his hand", "I put my hand to her face", "I put them in the chest", "I mean no harm"]
)
def test_a_peaceable_deed_is_no_attack(line):
    assert not any(each.verb == "attack" and not each.negated for each in parse(line))


def test_a_deed_noun_may_break_off_after_of():
    assert verbs_of("I do a scan of the, the room")[0] in ("look", "examine")


def test_a_wound_to_oneself_is_never_dropped_as_a_gesture():
    assert verbs_of("I cut my palm and touch the altar") == ["improvise", "touch"]


def test_a_scene_adds_verbs_and_powers():
    assert only("I'm winding up the clock", SCENE).word == "wind up"
    assert only("I use second wind", SCENE).verb == "cast"
    assert only("shield wall", SCENE).verb == "cast"


def test_denial_reaches_over_and_but_not_over_a_new_subject():
    assert [each.negated for each in parse("don't open it and go in")] == [True, True]
    assert [each.negated for each in parse("I don't open it, and I go north")] == [True, False]


def test_curly_quotes_capitals_and_accents_are_plain():
    assert only("SAY “Mellon, friend”").speech == "Mellon, friend"
    assert objects(only("I’LL TAKE THE ÉPÉE")) == [("", "the epee")]


def test_a_line_may_begin_with_after_and_end_with_a_verb():
    assert verbs_of("after. go")[-1] == "go"


def test_a_note_keeps_its_line():
    assert only("note: *Try* 3+4, then go north. Or not?").rest == "*Try* 3+4, then go north. Or not?"


def test_a_line_past_the_limit_is_refused():
    with pytest.raises(InputError, match="at most"):
        parse("n " * LONGEST_LINE)


FRAME_TABLES = [
    *(content.data(f"lexicon/{name}") for name in ("verbs", "clues", "constructions", "preliminaries")),
    *content.data("lexicon/moods").values(),
]


def test_every_frame_names_real_classes():
    named = {name for table in FRAME_TABLES for text in table.values() for name in re.findall(r"[<{](\w+)", text)}
    assert named - set(content.data("lexicon/classes")) == {"unknown"}


def test_no_frame_is_listed_twice():
    frames = Counter(frame for text in content.data("lexicon/verbs").values() for frame in entries(text))
    assert [frame for frame, count in frames.items() if count > 1] == []


SMALL = [
    entry
    for text in content.data("lexicon/function-words").values()
    if isinstance(text, str)
    for entry in entries(text)
]
PIECES = (
    st.sampled_from([*verbs()])
    | st.sampled_from(SMALL)
    | st.sampled_from([",", ".", "?", '"', "of", "to", "3", "Ilse"])
)


@settings(max_examples=400)
@given(st.lists(PIECES, max_size=10).map(" ".join) | st.text(max_size=40))
def test_any_line_is_read_into_pieces_of_itself(line):
    for declaration in parse(line, SCENE):
        assert declaration.text in line


@pytest.mark.parametrize("word", ["try to ", "and ", "a of ", "use it to ", "go ", "so, ", "i ", "not "])
def test_the_longest_line_of_one_repeated_phrase_is_read(word):
    line = word * ((LONGEST_LINE - 10) // len(word)) + ". undo"
    assert verbs_of(line)[-1] == "undo"
