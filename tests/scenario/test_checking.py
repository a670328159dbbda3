import json
import re
from pathlib import Path

import pytest

from solo.errors import InputError
from solo.scenario import limits
from solo.scenario.checking import problems, report
from solo.scenario.generating import generate
from solo.scenario.reading import loads, read_text
from solo.scenario.writing import dumps

HALL = 'title = "T"\n[rooms.vault]\n[rooms.hall]\nentrance = true\n'
OPEN = HALL + 'exits.north = "vault"\n'
LOCKED = HALL + 'exits.north = { to = "vault", door = "gate", locked = true, key = "key" }\n'
SECRET = HALL + 'exits.north = { to = "vault", door = "panel", secret = true }\n'
CHUTE = HALL + 'exits.down = { to = "vault", one_way = true }\n'
LEVER = '[things.lever]\nin = "hall"\nfixed = true\n[[things.lever.on]]\ndo = "pull"\n'
GEM = '[things.gem]\nin = "vault"\n'


def goal(when, ending=""):
    return f'[goals.win]\nwhen = "{when}"\n' + f'ending = "{ending}"\n' * bool(ending)


def found(text):
    return report(read_text(text)).problems


WHEEL = LEVER + "repeat = true\nsuccess.add.turns = 1\n"
FAULTS = {
    "a counter that stops itself short": (
        OPEN + WHEEL + 'when = "turns under 2"\n' + goal("turns at least 3"),
        "error", "brings 'turns' to 3", 'when = "turns at',
    ),
    "a countdown that stops itself short": (
        OPEN + WHEEL.replace("= 1", "= -1") + 'when = "turns >= -1"\n' + goal("turns is -3"),
        "error", "brings 'turns' to -3", 'when = "turns is',
    ),
    "won at once": (OPEN + "[things.ghost]\n" + goal("ghost is gone", "victory"), "warning", "play begins", "when"),
    "never taken": (
        OPEN + GEM + 'on = { do = "take", instead = true, repeat = true }\n' + goal("carrying gem"),
        "error", "every taking", "when",
    ),
    "a moment of the pool, with no pool": (
        "pool = false\n" + OPEN + '[[on]]\nat = "danger"\nsuccess = "Hush."', "warning", "pool = false", "at =",
    ),
    "a word for a verb": (OPEN + GEM + 'on = { do = "pick up", success = "Hot." }', "warning", "'take'", "on ="),
    "a socket that holds nothing": (
        OPEN + GEM + LEVER.replace("pull", "put") + 'with = "gem"', "warning", "keeps 'gem'", 'do = "put"',
    ),
    "a misspelt heading": (OPEN + LEVER + '[[things.levr.on]]\ndo = "push"', "warning", "'lever'?", "[[things.levr"),
    "no way in": (HALL, "warning", "'vault' is unreachable", "[rooms.vault]"),
    "secret for ever": (SECRET, "warning", "nothing reveals it", "[rooms.vault]"),
    "key behind its door": (LOCKED + '[things.key]\nin = "vault"', "error", "behind its own door", "exits.north"),
    "key in a box behind its door": (
        LOCKED + '[things.box]\nin = "vault"\n[things.key]\nin = "box"', "error", "behind its own door", "exits.north",
    ),
    "key of no use": (
        LOCKED.replace("locked = true", "locked = 12") + '[things.key]\nin = "vault"', "warning", "picked", "exits",
    ),
    "key in its chest": (
        OPEN + '[things.chest]\nin = "hall"\nkey = "key"\n[things.key]\nin = "chest"', "error", "inside it", "key =",
    ),
    "a stock item as the key": (
        LOCKED.replace('"key"', '"rope"') + '[things.rope]\nin = "vault"', "error", "its own door", "exits.north",
    ),
    "a fixed gift": (
        OPEN + LEVER + 'success.give = "lever"\n' + goal("carrying lever"), "error", "cannot be carried", "when =",
    ),
    "a door that slams": (
        OPEN + 'exits.up = { to = "loft", door = "slab" }\n[rooms.loft]\non = { at = "entry", success.lock = "slab" }',
        "warning", "one-way dead end", "exits.up",
    ),
    "a countdown that falls short": (
        OPEN + LEVER + "success.add.seals = -1\n[flags]\nseals = 3\n" + goal("seals is 0"), "error", "to 0", "when =",
    ),
    "a beacon with no light": (OPEN + GEM + goal("gem is lit"), "error", "give it light", "when ="),
    "an altar that holds nothing": (OPEN + GEM + LEVER + goal("gem is in lever"), "error", "surface = true", "when ="),
    "a hidden trigger": (
        OPEN + LEVER + 'repeat = true\n[[things.lever.on]]\ndo = "pull"\nsuccess = "Click."',
        "warning", "an earlier trigger", "[[things.lever.on]]",
    ),
    "instead of a moment": (OPEN + 'on = { at = "exit", instead = true }', "warning", "ignores `instead`", "on ="),
    "a victory out of reach": (
        OPEN + LEVER + 'when = "ready"\nsuccess = { set = "ready", ending = "victory" }',
        "warning", "can never come about", "[[things.lever.on]]",
    ),
    "two locks on one door": (
        HALL + 'exits.up = { to = "loft", locked = 9 }\nexits.north = "vault"\n'
        '[rooms.loft]\nexits.down = { to = "hall", locked = 5 }', "warning", "the same passage", "exits.down",
    ),
    "dead end": (CHUTE, "warning", "one-way dead end", "exits.down"),
    "dead end with the prize": (
        CHUTE + GEM + goal("carrying gem and in hall", "victory"), "warning", "one-way dead end", "exits.down",
    ),
    "teleport to a dead end": (HALL + LEVER + 'success.go = "vault"', "warning", "dead end", "[[things.lever.on]]"),
    "fixed prize": (OPEN + GEM + "fixed = true\n" + goal("in hall and carrying gem"), "error", "is fixed", "when"),
    "prize offstage": (OPEN + "[things.gem]\n" + goal("carrying gem"), "error", "'gem' is out of reach", "when"),
    "prize never shown": (OPEN + GEM + "hidden = true", "warning", "nothing reveals it", "hidden"),
    "flag that needs itself": (
        OPEN + LEVER + 'when = "up"\nsuccess.set = "up"\n' + goal("up"), "error", "can never be met", "when",
    ),
    "counter falls short": (
        OPEN + LEVER + "success.add.bells = 2\n" + goal("bells at least 3"), "error", "brings 'bells' to 3", "when",
    ),
    "counter skips": (
        OPEN + LEVER + "repeat = true\nsuccess.add.bells = 2\n" + goal("bells is 3"), "error", "'bells' to 3", "when",
    ),
    "two rooms at once": (OPEN + goal("in hall and in vault"), "error", "cannot be in both", "when"),
    "both and neither": (OPEN + GEM + goal("carrying gem and not carrying gem"), "error", "opposite things", "when"),
    "open and shut": (OPEN + GEM + goal("gem is open and gem is closed"), "error", "opposite things", "when"),
    "clock loop": (OPEN + '[[on]]\nat = "move"\nrepeat = true\nsuccess.moves = 1', "error", "loop", "[[on]]"),
    "key carried to its namesake": (
        LOCKED + '[things.key]\nin = "hall"\n[things.spare]\nin = "vault"\nname = "Key"', "warning", "apart", "name",
    ),
    "twins who know different things": (
        OPEN + '[creatures.cook]\nin = "hall"\n[creatures.spy]\nin = "hall"\nname = "cook"\ntopics.plot = "Hush."',
        "warning", "tell them apart", "name",
    ),
    "flag misspelt": (
        OPEN + LEVER + 'when = "not raisd"\nsuccess.set = "raised"', "warning", "did you mean 'raised'?", "when",
    ),
    "counter misspelt in text": (OPEN + 'text = "{bells} rung"', "warning", "nothing sets the counter", "text"),
    "the game's counter": (OPEN + LEVER + "success.add.gold = 5", "error", "write gold = 5", "success"),
    "the game's flag": (OPEN + LEVER + 'success.set = "dark"', "error", "the game keeps 'dark'", "success"),
    "party left behind": ('level = 3\nparty = "rogue"\n' + OPEN, "warning", "all of level 1", "party"),
    "idle perks": (OPEN + '[things.orb]\nin = "hall"\npower.perks.defense = 1', "warning", "perks do nothing", "power"),
    "lever snaps": (
        OPEN + LEVER + 'roll = "strength"\nsuccess.set = "up"\nfailure.remove = "lever"\n' + goal("up"),
        "warning", "single roll", "roll",
    ),
    "lever jams": (
        OPEN + LEVER + 'when = "not jam"\nroll = "strength"\nsuccess.set = "up"\nfailure.set = "jam"\n' + goal("up"),
        "warning", "single roll", "roll",
    ),
    "gap": (OPEN + '[tables]\nt = [{ range = "1-2" },\n{ range = "5-6" }]', "error", "covers 3-4", '{ range = "5'),
    "overlap": (OPEN + '[tables]\nt = [{ range = "1-3" },\n{ range = "3-6" }]', "error", "cover 3;", '{ range = "3'),
    "rooms bounce": (
        OPEN + "".join(
            f'[[rooms.{here}.on]]\nat = "entry"\nrepeat = true\nsuccess.go = "{there}"\n'
            for here, there in (("hall", "vault"), ("vault", "hall"))
        ),
        "error", "trigger loop", "[[rooms.",
    ),
    "flags bounce": (
        OPEN + '[[on]]\nwhen = "a"\nrepeat = true\nsuccess.unset = "a"\n'
        '[[on]]\nwhen = "not a"\nrepeat = true\nsuccess.set = "a"',
        "error", "trigger loop", "[[on]]",
    ),
    "failure without a roll": (OPEN + LEVER + 'failure = "No."', "warning", "no roll", "failure"),
    "namesakes": (
        OPEN + '[things.a]\nin = "hall"\nname = "Red key"\n[things.b]\nin = "hall"\nname = "red key"',
        "warning", "cannot tell them apart", 'name = "red',
    ),
    "rooms with one name": (OPEN + 'name = "The Vault"', "warning", "'vault' and 'hall' are both called", "name"),
    "an aka that is another's name": (
        OPEN + '[things.lamp]\nin = "hall"\n[things.orb]\nin = "hall"\naka = "Lamp"', "warning", "means 'lamp'", "aka",
    ),
    "an aka that unlike things share": (
        OPEN + '[things.urn]\nin = "hall"\naka = "pot"\n[things.pan]\nin = "hall"\naka = ["pot"]',
        "warning", "also means 'pan'", 'aka = "pot"',
    ),
    "town across the sea": (
        OPEN + '[region]\nmap = ["plains sea plains"]\nsites.door = { hex = [1, 1], leads_to = "hall" }\n'
        "[towns.port]\nhex = [3, 1]",
        "warning", "'port' is unreachable", "[towns.port]",
    ),
}  # fmt: skip

SOUND = {
    "taken only with a tool": OPEN + GEM + 'on = [{ with = "rope" }, { do = "take", instead = true, repeat = true }]\n'
    + goal("carrying gem"),
    "a counter that stops at its goal": OPEN + WHEEL + 'when = "turns under 3"\n' + goal("turns at least 3"),
    "a counter that is helped past its stop": OPEN + WHEEL + 'when = "turns under 2"\n[[on]]\nat = "hour"\n'
    "success.add.turns = 1\n" + goal("turns at least 3"),
    "one aka in two rooms": OPEN + '[things.urn]\nin = "hall"\naka = "pot"\n[things.pan]\nin = "vault"\naka = "pot"',
    "one aka for two of a sort": OPEN + '[things.red-urn]\nin = "hall"\naka = "pot"\n'
    '[things.blue-urn]\nin = "hall"\naka = "pot"',
    "a key before its door": LOCKED + '[things.key]\nin = "hall"\nhidden = 20\n' + goal("in vault"),
    "a key that a foe holds": LOCKED + '[things.key]\nin = "rat"\n[creatures.rat]\nin = "hall"\n' + goal("in vault"),
    "a key that is given": LOCKED + "[things.key]\n" + LEVER + 'success.give = "key"\n' + goal("in vault"),
    "a key behind its door, with a way round": LOCKED + 'exits.up = "vault"\n[things.key]\nin = "vault"',
    "a lock to pick": HALL + 'exits.north = { to = "vault", locked = 25 }\n' + goal("in vault"),
    "a secret to search for": HALL + 'exits.north = { to = "vault", secret = 20 }\n' + goal("in vault"),
    "a secret that a lever shows": SECRET + LEVER + 'success.reveal = "vault.south"\n' + goal("in vault"),
    "a roll to retry": SECRET + LEVER + 'roll = "strength"\nsuccess.open = "panel"\nfailure.damage = "1d4"\n'
    + goal("in vault"),
    "one roll, with another way": OPEN + LEVER + 'roll = "strength"\nsuccess.set = "up"\nfailure.remove = "lever"\n'
    '[[on]]\nwords = "rise"\nsuccess.set = "up"\n' + goal("up"),
    "a chute to the finale": CHUTE + GEM + goal("carrying gem", "victory"),
    "a chute with a stair back": CHUTE + '[rooms.vault.exits]\neast = { to = "hall", one_way = true }',
    "a chute with a magic word": CHUTE + '[[on]]\nwords = "home"\nsuccess.go = "hall"',
    "a counter that repeats": OPEN + LEVER + "repeat = true\nsuccess.add.bells = 1\n" + goal("bells at least 3"),
    "a counter that strides to its goal": OPEN + LEVER + "repeat = true\nsuccess.add.bells = 2\n[flags]\nbells = 1\n"
    + goal("bells is 5"),
    "a goal that waits on a goal": OPEN + '[goals.first]\nwhen = "in vault"\n' + goal("first and hours over 2"),
    "two like torches": OPEN + '[things.a]\nin = "hall"\nkind = "torch"\n[things.b]\nin = "hall"\nkind = "torch"',
    "a percentile table": OPEN + '[tables]\nt = [{ range = "51–00" }, { range = "01-50" }]',
}  # fmt: skip


@pytest.mark.parametrize("name", FAULTS)
def test_a_design_fault_is_found_at_its_line(name):
    text, severity, cause, line = FAULTS[name]
    [problem] = (problem for problem in found(text) if cause in problem.message)
    assert problem.severity == severity
    assert text.splitlines()[problem.line - 1].startswith(line)
    assert loads(text).title == "T", "a design fault does not stop play"


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_design_raises_no_alarm(name):
    assert found(SOUND[name]) == []


@pytest.mark.parametrize("exit", ['exits.north = "valut"', 'exit.north = "vault"'])
def test_a_misspelling_hides_no_design_fault_and_causes_none(exit):
    misspelling, attic = found(f"{HALL}{exit}\n{GEM}{goal('carrying gem')}[rooms.attic]")
    assert "did you mean" in misspelling.message
    assert "'attic' is unreachable" in attic.message


def test_a_long_chain_of_keys_is_followed_to_its_end():
    links = (
        f'[rooms.r{n}]\nexits.north = {{ to = "r{n + 1}", key = "k{n}" }}\n[things.k{n}]\nin = "r{n}"\n'
        for n in range(1999)
    )
    text = f'title = "T"\n{"".join(links)}[rooms.r1999]\n'
    assert found(text + goal("in r1999")) == []
    broken = found(text.replace('in = "r1500"', 'in = "r1501"'))
    assert ["'k1500'" in problem.message for problem in broken if problem.severity == "error"] == [True]


def test_a_scenario_in_memory_is_checked_by_key():
    assert problems(generate(1, 30, 1, None, 0)) == []
    assert [problem.key for problem in problems(loads(HALL))] == ["rooms.vault"]


@pytest.mark.parametrize(
    ("text", "options", "status", "severities"),
    [
        (OPEN, [], 0, []),
        (HALL, [], 0, ["warning"]),
        (HALL, ["--strict"], 1, ["warning"]),
        (OPEN + "x = 1", [], 1, ["error"]),
    ],
)
def test_the_command_gives_json_and_an_exit_status(solo, text, options, status, severities):
    Path("a.toml").write_text(text)
    result = solo("check", "a.toml", "--json", *options, status=status)
    printed = json.loads(result.stdout)
    assert printed["rooms"] == 2
    assert [problem["severity"] for problem in printed["problems"]] == severities


def test_an_excerpt_cannot_carry_control_codes_to_the_terminal(solo):
    Path("a.toml").write_text(f'{OPEN}text = "\x1b]0;x\x07"')
    output = solo("check", "a.toml", status=1).output
    assert "control character" in output and "\x1b" not in output


def _unlockable(text):
    """The gate cannot be picked, and no secret door goes round it."""
    return re.sub(r"secret = \d+", "locked = true", text.replace("locked = 20", "locked = true"))


PLANTED = {
    "no room 'nowher'": (lambda text, key, prize: text.replace('start = "', 'start = "nowher" # ', 1), "start ="),
    "unknown key 'tetx'": (lambda text, key, prize: text.replace("\ntext =", "\ntetx =", 1), "tetx ="),
    "behind its own door": (
        lambda text, key, prize: _unlockable(text).replace(
            f'[things.{key.id}]\nin = "{key.place}"', f'[things.{key.id}]\nin = "{prize.place}"'
        ),
        "key = ",
    ),
    "is unreachable": (lambda text, key, prize: text + "[rooms.oubliette]", "[rooms.oubliette]"),
    "one-way dead end": (
        lambda text, key, prize: f'{text}[rooms.pit]\n[rooms.{key.place}.exits.chute]\nto = "pit"\none_way = true',
        "exits.chute",
    ),
    "can never be met": (
        lambda text, key, prize: text.replace(f"[things.{prize.id}]", f"[things.{prize.id}]\nfixed = true"),
        "when =",
    ),
    "tell them apart": (
        lambda text, key, prize: f'{text}[things.decoy]\nin = "{prize.place}"\nname = "{key.name}"',
        "name =",
    ),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("cause", PLANTED)
def test_a_fault_planted_in_a_generated_dungeon_is_found_on_its_line(cause, seed):
    scenario = generate(seed)
    key = scenario.things[
        next(exit.key[0] for room in scenario.rooms.values() for exit in room.exits.values() if exit.key)
    ]
    prize = scenario.things[scenario.goals["find"].when.removeprefix("carrying ")]
    plant, written = PLANTED[cause]
    text = plant(dumps(scenario), key, prize)
    problem = next(each for each in found(text) if cause in each.message)
    assert written in text.split("\n")[problem.line - 1]


@pytest.mark.parametrize(("entry", "times"), [('creatures.g{}]\nkind = "goblin"', 6), ("things.t{}]", 26)])
def test_a_room_that_is_too_crowded_to_play_is_refused(entry, times):
    def crowd(times):
        return OPEN + "".join(f'[{entry.format(n)}\nin = "hall"\ncount = 40\n' for n in range(times))

    assert loads(crowd(times - 1))
    with pytest.raises(InputError, match="can hold at most"):
        loads(crowd(times))


def test_like_torches_are_not_namesakes():
    torch = '[things.{}]\nin = "hall"\nkind = "torch"\n'
    assert not found(OPEN + torch.format("a") + 'name = "torch"\n' + torch.format("b") + "count = 2")


@pytest.mark.parametrize(("rows", "designed"), [(1, True), (limits.MOST_READ_TWICE, False)])
def test_the_design_of_a_vast_scenario_is_checked_only_once_it_has_no_errors(rows, designed):
    table = "[tables]\nsky = [" + '"Fog",' * rows + "]\n"
    faulty = [problem.message for problem in found(f'{HALL}light = "brigt"\n{table}')]
    assert any("brigt" in message for message in faulty)
    assert any("vault" in message for message in faulty) == designed
    assert any("vault" in problem.message for problem in found(HALL + table))
