"""Every spell, and every exploit that is used, typed at the prompt in a scene where all of it can show."""

import pytest
from playing import Play, kept_state
from scenes import alone, by, dummy, exploits_with, hall, hero

from solo import content
from solo.model.beings import Character
from solo.model.convert import to_toml
from solo.model.terms import parse_damage
from solo.rules import conditions

VAULT = """
[rooms.hall]
light = "bright"
entrance = true
across = 10
exits.north = "den"
[rooms.den]
[things.chest]
in = "hall"
locked = 30
[things.button]
in = "hall"
hidden = 30
[things.crown]
in = "den"
value = 50
[traps.needle]
on = "chest"
hidden = {trap_hidden}
[creatures.rat]
in = "den"
[goals.crowned]
when = "carrying crown"
"""
DUMMIES = """
[creatures.dummy]
in = "hall"
count = 2
attitude = "{attitude}"
tags = ["humanoid", "beast", "{tag}"]
hp = 5000
defense = 1
morale = 11
attacks = {{ bonus = -50 }}
abilities = {{ dexterity = -5, wisdom = -5, intelligence = -5 }}
perks.bonus.save = -50
"""


def staged(first_class, level, power):
    """Ash and a friend, both hurt, stressed and short of spell points, with foes if the power wants them."""
    aimed = power.target in ("foe", "foes")
    fighting = power.combat is not False and power.target != "object"
    toml = VAULT.format(trap_hidden=0 if power.target == "object" else 30)
    if aimed or fighting:
        tag = "undead" if power.when == "target is undead" else "living"
        toml += DUMMIES.format(attitude="hostile" if fighting else "wary", tag=tag)
    hero = Character(name="Ash", first_class=first_class, level=level, hp=200, gear=("shortsword",))
    play = Play(toml, party=[hero, Character(name="Bree", hp=200)])
    play.state.stressed = True
    for member in play.game.party:
        member.hp, member.points_spent, member.order = 50, min(1, member.stats.max_points // 2), "hold"
    for foe in play.game.foes:
        foe.at = play.game.party[0].at + (20 if power.range >= 60 else 5)
    return play


def use(play, power, verb):
    """Type the power, and give the creatures that it should fall on."""
    ash, bree = play.game.party
    dummies = [actor for actor in play.state.actors.values() if actor.source == "dummy"]
    whom = {"self": [ash], "ally": [bree], "allies": [ash, bree], "foe": dummies[:1], "foes": dummies, "object": []}
    for victim in whom[power.target]:
        for id in (id for effect in power.effects for id in effect.cure):
            if not content.CONDITIONS[id].perks.helpless or victim is bree:
                conditions.impose(play.game, victim, id)
    thing = "needle" if any(effect.disarm for effect in power.effects) else "chest"
    aim = {"ally": " on Bree", "object": f" on the {thing}", "foe": f" on {dummies[0].name}" if dummies else ""}
    play.keep()(f"Ash, {verb} {power.id.replace('-', ' ')}{aim.get(power.target, '')}")
    assert play.turn.status == "done", play.turn
    return [victim.name for victim in whom[power.target]]


def befell(play, type, names, **values):
    """Whether each of these had such an event this turn."""
    return set(names) <= {event["who"].name for event in play.events(type, **values)}


def actor(play, name):
    return next(each for each in play.state.actors.values() if each.name == name)


def learned(play, what):
    if what in ("traps", "secrets"):
        return play.state.found.get({"traps": "trap:needle", "secrets": "button"}[what])
    if what == "creatures":
        return play.events("sensed", how="creatures", direction="north")
    return play.events("sensed", what=what, direction="" if what == "exit" else "north")


# For each key of an effect, what shows that it happened to those named.
SIGNS = {
    "damage": lambda play, names, dice: (
        befell(play, "hurt", names, damage=parse_damage(dice).label)
        and any(event["rolled"][0] == parse_damage(dice).text for event in play.events("hurt"))
    ),
    "strikes": lambda play, names, count: all(
        sum(event["who"].name == "Ash" and event["target"].name == name for event in play.events("attack")) == count
        for name in names
    ),
    "avoid": lambda play, names, _: befell(play, "roll", names, purpose="resist"),
    "push": lambda play, names, feet: befell(play, "driven", names, feet=abs(feet)),
    "heal": lambda play, names, _: all(actor(play, name).hp > 50 for name in names),
    "shield": lambda play, names, _: all(actor(play, name).shield > 0 for name in names),
    "condition": lambda play, names, ids: all(
        befell(play, "condition", names, how="gained", condition=content.CONDITIONS[id].name) for id in ids
    ),
    "cure": lambda play, names, ids: not any(id in actor(play, name).conditions for name in names for id in ids),
    "inspire": lambda play, names, _: all(actor(play, name).inspired for name in names),
    "actions": lambda play, names, count: play.state.fight.actions == 1 + count,
    "restore": lambda play, names, _: actor(play, "Ash").points_spent == 0 and play.events("restored", amount=1),
    "scare": lambda play, names, _: befell(play, "gave_up", names),
    "summon": lambda play, names, kind: play.game.party[-1].kind == kind,
    "befriend": lambda play, names, _: all(actor(play, name).attitude == "friendly" for name in names),
    "calm": lambda play, names, _: all(actor(play, name).attitude == "neutral" for name in names),
    "detect": lambda play, names, kinds: all(learned(play, what) for what in kinds),
    "give": lambda play, names, kinds: [each.kind for each in play.game.carried() if each.kind in kinds] == kinds,
    "unlock": lambda play, names, _: play.state.locked["chest"] is False,
    "open": lambda play, names, _: play.state.opened["chest"],
    "disarm": lambda play, names, _: play.state.traps["needle"] == "disarmed",
    "stress": lambda play, names, stressed: play.state.stressed == stressed,
}
QUALIFIERS = ("when", "to", "half", "magical", "lasts")


def not_shown(play, power, names):
    return [
        key
        for effect in power.effects
        for key, value in to_toml(effect).items()
        if key not in QUALIFIERS and not SIGNS[key](play, ["Ash"] if effect.to == "self" else names, value)
    ]


@pytest.mark.parametrize(("first_class", "exploit"), exploits_with("effects"))
def test_an_exploit_does_all_that_it_says(first_class, exploit):
    play = staged(first_class, exploit.level, exploit)
    assert not_shown(play, exploit, use(play, exploit, "use")) == []


@pytest.mark.parametrize("id", content.SPELLS)
def test_a_spell_does_all_that_it_says_and_costs_its_tier(id):
    spell = content.SPELLS[id]
    first_class = next(name for name, calling in content.CLASSES.items() if id in calling.spells)
    play = staged(first_class, max(1, 2 * spell.level - 1), spell)
    spent = actor(play, "Ash").points_spent
    assert not_shown(play, spell, use(play, spell, "cast")) == []
    assert actor(play, "Ash").points_spent == spent + spell.level


@pytest.mark.parametrize(
    ("first_class", "line"),
    [("wizard", "cast fireball"), ("warrior", "cast bless"), ("warrior", "use rally"), ("cleric", "cast fly")],
)
def test_a_power_out_of_reach_is_refused_and_changes_nothing(first_class, line):
    play = Play(party=[first_class])
    before = kept_state(play.session)
    assert play(line).status in ("refused", "unclear")
    assert kept_state(play.session) == before


def test_spell_points_run_out():
    play = Play(party=["cleric"])
    assert [play("cast light").status for _ in range(4)] == ["done", "done", "done", "refused"]
    assert play.events("refused", how="no_spell_points")


def test_a_spent_exploit_returns_after_a_rest():
    play = Play(party=["wizard"])
    lines = ["use glass shell", "use glass shell", "rest", "use glass shell"]
    assert [play(line).status for line in lines] == ["done", "refused", "done", "done"]


def test_each_class_of_several_gives_what_its_own_level_earns():
    play = Play(party=[Character(level=6, other_classes={"wizard": 3, "rogue": 2})])
    known = play.game.hero.stats
    assert {"second-wind", "vanish", "wandering-eye"} <= set(known.powers)
    assert not {"action-surge", "trap-sense", "repulsion"} & set(known.powers)
    assert (known.scores["renown"], known.max_points) == (3, 6)
    assert [play(f"cast {spell}").status == "done" for spell in ("darkvision", "fly")] == [True, False]


def test_a_companion_has_one_quick_power_a_turn_however_often_they_are_ordered():
    play = Play(hall() + dummy(), party=[hero(dexterity=5), hero("Bree", "cleric", dexterity=-3)])
    play.game.hero.hp -= 100
    play.keep()("Bree, cast healing word on Ash", "Bree, cast healing word on Ash")
    assert len([each for each in by(play, "power", "Bree") if each["power"].id == "healing-word"]) == 1


def test_a_blow_that_cannot_reach_spends_nothing():
    play = alone(hall() + dummy(speed=0), hero(level=3))
    play.game.foes[0].at = 500
    assert play.keep()("use leg sweep").status == "refused"
    assert play.game.hero.used == {}


@pytest.mark.parametrize(
    ("first_class", "begin", "end"),
    [
        ("druid", "use wolf shape", "change back"),
        ("berserker", "use rage", "end rage"),
        ("cleric", "cast bless", "stop concentrating"),
        ("wizard", "cast mage armor", "dismiss mage armor"),
    ],
)
def test_a_shape_or_spell_can_be_let_go(first_class, begin, end):
    play = Play(party=[first_class])
    play(begin)
    assert play.game.hero.conditions
    play(end)
    assert not play.game.hero.conditions and play(end).status == "refused"
