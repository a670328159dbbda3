"""Every passive exploit and every condition, shown in play: the same scene is played without it and with it."""

import pytest
from msgspec import structs
from playing import Play
from scenes import by, dummy, exploits_with, hall, lever, way

from solo import content
from solo.model.beings import Character
from solo.model.convert import to_toml
from solo.model.terms import ABILITIES, DAMAGE_TYPES
from solo.rules import conditions
from solo.scenario.reading import loads

GEAR = ("shortsword", "shortbow", "lockpicks")


class Stage:
    """Sets scenes for one character, who may lack an exploit or bear a condition."""

    def __init__(self, first_class="wizard", level=3, without="", condition=""):
        self.hero = Character(name="Ash", first_class=first_class, level=level, hp=500, gear=GEAR)
        calling = content.CLASSES[first_class]
        exploits = {id: each for id, each in calling.exploits.items() if id != without}
        self.classes = {first_class: structs.replace(calling, exploits=exploits)}
        self.condition = condition

    def scene(self, toml, *lines, pool=False, friends=(), prepare=None, seed=1):
        scenario = loads(f'title = "Test"\npool = {str(pool).lower()}\n{toml}')
        play = Play(structs.replace(scenario, classes=self.classes), seed, party=[self.hero, *friends])
        if self.condition:
            conditions.impose(play.game, play.game.party[0], self.condition, "1 day")
        if prepare:
            prepare(play)
        play.keep().log.clear()
        play(*lines)
        return play

    def fight(self, *lines, foe="", **options):
        return self.scene(hall("across = 500") + dummy(foe), *lines, **options)

    def lever(self, trigger, **options):
        return self.scene(hall() + lever(trigger), "pull lever", **options)

    def way(self, obstacle, *lines):
        return self.scene(way(obstacle), "north", *lines)

    def roll(self, tag):
        """The character's first roll with this tag."""
        if tag in ("attack", "melee", "ranged", "spell"):
            deed = {"melee": "attack dummy with shortsword", "spell": "cast fire bolt"}.get(tag, "shoot dummy")
            return by(self.fight(deed), "attack")[0]
        check = f"{tag} at 10" if tag in ABILITIES else f"constitution at 10 ({tag})"
        return by(self.lever(f'roll = "{check}"'), "roll")[0]

    def initiative(self):
        """Summed over several fights, since a weak roll can equal a plain one."""
        toml = hall('exits.north = "far"') + dummy(**{"in": '"far"'})
        plays = [self.scene(toml, "north", seed=seed) for seed in range(12)]
        return sum(each["total"] for play in plays for each in play.events("initiative")[0]["order"] if each["who"])

    def blow_at_hero(self):
        return by(self.fight("wait", "wait"), "attack", "dummy")[0]

    def first_hit(self, foe=""):
        """The damage of the character's first attack, whatever it is made of."""
        log = self.fight("attack dummy with shortsword", foe=foe).log
        starts = [index for index, event in enumerate(log) if event["type"] == "attack"] + [len(log)]
        return sum(event["amount"] for event in log[starts[0] : starts[1]] if event["type"] == "hurt")

    def suffers(self, harm):
        if harm in DAMAGE_TYPES or harm == "nonmagical":
            type = harm.replace("nonmagical", "slashing")
            return by(self.lever(f'success.damage = "20 {type}"'), "hurt")[0]["amount"]
        return len(self.lever(f'success.condition = "{harm}"').events("condition", how="gained"))

    def search(self, light):
        """0 if the character cannot search in this light, 1 if the roll is weak, and 2 if it is not."""
        rolls = by(self.scene(hall(f'light = "{light}"'), "search"), "roll")
        return 2 - bool(rolls[0]["weak"]) if rolls else 0

    def sense(self, sense):
        if sense in ("tremorsense", "truesight"):
            return -len(
                by(self.fight("attack dummy with shortsword", foe="perks.invisible = true"), "attack")[0]["weak"]
            )
        return self.search("dim" if sense == "nightvision" else "dark")

    def gait(self, gait):
        if gait in ("burrow", "teleport"):
            return self.way("blocked = 3").state.room == "far"
        obstacle = {"climb": "climb = 30", "fly": "gap = 40", "swim": "swim = 10"}[gait]
        return not by(self.way(obstacle, "yes"), "roll")

    def retreat(self):
        return sum(event["feet"] for event in by(self.fight("step back", foe="speed = 0"), "moved"))

    def share_of_blows(self):
        play = self.fight(*["wait"] * 6, friends=["rogue", "cleric"], foe='tactics = "skirmisher"')
        blows = by(play, "attack", "dummy")
        return sum(blow["target"].name == "Ash" for blow in blows) / len(blows)


def modifier(roll):
    return roll["bonus"] if "bonus" in roll else sum(number for number, _ in roll["modifiers"])


def wound(play):
    play.game.party[0].hp -= 50


def stress(play):
    play.state.stressed = True


# For each perk, a measure of play that it raises. `of` is one of its tags, types or gaits, or else its value.
MEASURES = {
    "mighty": lambda stage, of: len(stage.roll(of)["mighty"]),
    "weak": lambda stage, of: -stage.initiative() if of == "initiative" else len(stage.roll(of)["weak"]),
    "skilled": lambda stage, of: modifier(stage.roll(of)),
    "bonus": lambda stage, of: stage.initiative() if of == "initiative" else modifier(stage.roll(of)),
    "defense": lambda stage, of: of * stage.blow_at_hero()["difficulty"],
    "attacks": lambda stage, of: len(by(stage.fight("attack dummy"), "attack")),
    "damage": lambda stage, of: stage.first_hit(),
    "opening": lambda stage, of: stage.first_hit("perks.exposed = true"),
    "magical": lambda stage, of: by(stage.fight("hit dummy", foe='perks.immune = "nonmagical"'), "hurt", "dummy")[0][
        "amount"
    ],
    "on_hit": lambda stage, of: len(
        by(stage.fight("attack dummy", foe="perks.bonus.save = -50"), "condition", "dummy")
    ),
    "thorns": lambda stage, of: len(by(stage.fight("wait", "wait"), "hurt", "dummy")),
    "reduction": lambda stage, of: -stage.suffers("fire"),
    "resist": lambda stage, of: -stage.suffers(of),
    "immune": lambda stage, of: -stage.suffers(of),
    "regenerate": lambda stage, of: stage.fight("wait", "wait", prepare=wound).game.party[0].hp,
    "ongoing": lambda stage, of: -stage.fight("wait", "wait").game.party[0].hp,
    "hp": lambda stage, of: stage.scene(hall(), "look").game.party[0].hp,
    "speed": lambda stage, of: of * stage.retreat(),
    "rooted": lambda stage, of: -stage.retreat(),
    "speeds": lambda stage, of: stage.gait(of),
    "senses": lambda stage, of: stage.sense(of),
    "size": lambda stage, of: (
        -len(stage.way('fits = "small"').events("crossed", how="squeeze"))
        if of == "small"
        else len(stage.way('fits = "medium"').events("crossed", how="squeeze"))
    ),
    "light": lambda stage, of: stage.search("dark"),
    "blind": lambda stage, of: -stage.search("bright"),
    "exposed": lambda stage, of: len(stage.blow_at_hero()["mighty"]),
    "elusive": lambda stage, of: len(stage.blow_at_hero()["weak"]),
    "invisible": lambda stage, of: "an unseen target" in stage.blow_at_hero()["weak"],
    "helpless": lambda stage, of: len(stage.fight("wait", "wait", foe="speed = 0").events("helpless", ever=True)),
    "mute": lambda stage, of: stage.scene(hall(), "cast mage armor").turn.status == "refused",
    "taunts": lambda stage, of: stage.share_of_blows(),
    "nimble": lambda stage, of: -len(stage.fight("attack dummy with shortsword", "step back").events("parting_blow")),
    "quiet": lambda stage, of: -len(stage.lever('noisy = true, success = "Clang."', pool=True).events("pool_rolled")),
    "fearless": lambda stage, of: -len(stage.lever('roll = "wisdom at 10"', prepare=stress).events("roll")[0]["weak"]),
    "gills": lambda stage, of: -len(stage.way("swim = 600").events("warning", how="drown")),
    "soft_landing": lambda stage, of: stage.lever("success.fall = 30").game.party[0].hp,
}


def parts(perks):
    for key, value in to_toml(perks).items():
        several = isinstance(value, list | dict) and key != "on_hit"
        yield from ((key, each) for each in (value if several else [value]))


def has_no_effect(perks, plain, changed):
    return [(key, of) for key, of in parts(perks) if not MEASURES[key](changed, of) > MEASURES[key](plain, of)]


@pytest.mark.parametrize(("first_class", "exploit"), exploits_with("perks"))
def test_every_part_of_a_passive_exploit_changes_play(first_class, exploit):
    without, with_it = Stage(first_class, exploit.level, without=exploit.id), Stage(first_class, exploit.level)
    assert has_no_effect(exploit.perks, without, with_it) == []


@pytest.mark.parametrize("id", content.CONDITIONS)
def test_every_part_of_a_condition_changes_play(id):
    assert has_no_effect(content.CONDITIONS[id].perks, Stage(), Stage(condition=id)) == []
