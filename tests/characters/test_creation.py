import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from solo.dice.stream import stream
from solo.model.beings import Character
from solo.model.scenario import Scenario
from solo.play.creation import create
from solo.play.mustering import choose_party
from solo.play.sheet import dressed
from solo.rules import characters, gear
from solo.rules.world import World
from solo.scenario.character_files import dumps, loads

TO_SCORES = ["warrior", ""]
TO_GEAR = [*TO_SCORES, "", "", "", ""]


class Player:
    """Gives these answers, and then presses Enter."""

    def __init__(self, *answers):
        self.answers, self.asked, self.told = list(answers), [], ""

    def ask(self, prompt):
        self.asked.append(prompt)
        return self.answers.pop(0) if self.answers else ""

    def tell(self, text):
        self.told += text + "\n"

    def creates(self, world, seed=1):
        return create(world, stream(seed), self.ask, self.tell)

    def chooses(self, world):
        return choose_party(world, stream(1), self.ask, self.tell)


def test_the_six_steps_make_the_character_that_was_asked_for(world):
    traits = ("Elf of Sunset Isle", "Devoted Healer", "Scholar at the Observatory")
    player = Player("cleric", "herb lore", "0 -1 1 2 2 1", *traits, "buy 2 torches", "", "Mira", "she/her", "Tall.")
    mira = player.creates(world)
    assert (mira.name, mira.pronoun, mira.text, mira.first_class) == ("Mira", "she", "Tall.", "cleric")
    assert list(mira.abilities.values()) == [0, -1, 1, 2, 3, 1]
    assert (mira.hp, mira.skills, mira.traits) == (9, ("herb lore",), traits)
    assert (mira.gear.count("torch"), mira.silver) == (4, 18)
    assert "Hit points 9, Defense 16, initiative d6+4" in player.told
    assert [f"{step} of 6" in player.told for step in range(1, 7)] == [True] * 6


@pytest.mark.parametrize("seed", range(8))
def test_enter_alone_makes_a_character_in_a_dozen_questions(world, seed):
    player = Player()
    assert player.creates(world, seed) == characters.random_character(world, stream(seed))
    assert len(player.asked) <= 11


def test_quick_asks_nothing_more(world):
    player = Player("4", "quick")
    assert player.creates(world).first_class == "cleric"
    assert len(player.asked) == 2


def test_answers_can_be_given_in_plain_english(world):
    said = ("I'd like a druid, please", "", "", "", "", "", "two torches, a sack and some chalk", "", "Mira", "female")
    mira = Player(*said).creates(world)
    assert (mira.first_class, mira.pronoun, mira.gear[-4:]) == ("druid", "she", ("torch", "torch", "sack", "chalk"))


def test_back_within_a_step_returns_to_the_question_before(world):
    assert Player(*TO_SCORES, "", "Elf", "back", "Dwarf", "quick").creates(world).traits[0] == "Dwarf"


def test_a_member_can_be_asked_for_in_a_sentence(world):
    party = Player("create a mage", "quick", "I'll take Jory", "a bard and a druid").chooses(world)
    assert [member.first_class for member in party] == ["wizard", "rogue"]


def test_back_returns_to_the_step_before(world):
    character = Player(*TO_SCORES, "back", "wizard", "quick").creates(world)
    assert (character.first_class, character.abilities["intelligence"], character.hp) == ("wizard", 3, 7)


@pytest.mark.parametrize(
    "answer",
    ["dex wis str con cha int", "Dexterity, then wisdom", "1, +2, 1, −1, 2, 0", "dex=2 wis: 2 int -1", "2 dex 2 wis"],
)
def test_scores_can_be_given_in_several_ways(world, answer):
    assert list(Player(*TO_SCORES, answer).creates(world).abilities.values()) == [2, 2, 1, -1, 2, 0]


@pytest.mark.parametrize(
    ("before", "answer", "message"),
    [
        ([], "monk", "no class 'monk'"),
        ([], "11", "no class '11'"),
        (["warrior"], "Athletics", "already have"),
        (TO_SCORES, "5 2 1 1 0 -1", "no 5 to assign"),
        (TO_SCORES, "2 2 2 1 0 -1", "no other 2"),
        (TO_SCORES, "2 2 1", "one number for each"),
        (TO_SCORES, "str str", "named twice"),
        (TO_SCORES, "luck", "not an ability"),
        ([*TO_SCORES, ""], "x" * 101, "100 characters"),
        (TO_GEAR, "plate armour", "you have 20"),
        (TO_GEAR, "20 poles", "could not move"),
        (TO_GEAR, "ember blade", "shop has no"),
        (TO_GEAR, "sell 3 torches", "only 2"),
        (TO_GEAR, "a rope and a lute", "you have 10"),
        (TO_GEAR, "sell lute", "You have no"),
        ([*TO_GEAR, ""], "123", "at least one letter"),
        ([*TO_GEAR, "", ""], "maybe", "she, he, they or it"),
    ],
)
def test_a_bad_answer_is_explained_and_asked_again_and_changes_nothing(world, before, answer, message):
    player = Player(*before, answer)
    assert player.creates(world) == Player(*before).creates(world)
    assert message in player.told
    assert player.asked[len(before)] == player.asked[len(before) + 1]


def test_a_purchase_goes_back_at_its_price_and_class_gear_at_half(world):
    assert Player(*TO_GEAR, "rope", "return rope").creates(world).silver == 20
    assert Player(*TO_GEAR, "sell the crowbar").creates(world).silver == 20 + world.item("crowbar").price / 2


WORDS = ["", "back", "rogue", "3", "str", "list", "9 torches", "sell dagger", "sack", "she", "buy", "sell", "-"]


@settings(max_examples=60)
@given(answers=st.lists(st.sampled_from(WORDS) | st.text(max_size=12), max_size=25))
@example(answers=["", "\x1b \x1b"])
def test_whatever_is_typed_the_character_is_lawful_and_can_be_saved(world, answers):
    character = Player(*answers).creates(world)
    assert sum(character.abilities.values()) == 6
    assert character.silver >= 0
    assert not gear.is_full(dressed(character, world))
    assert loads(dumps(character), world) == character


def test_enter_takes_the_ready_made_party(world):
    assert Player().chooses(world) == characters.ready_made(world)


def test_a_hero_can_go_alone(world):
    assert Player("alone").chooses(world) == characters.ready_made(world, 1)
    assert [member.name for member in Player("ysolde").chooses(world)] == ["Ysolde"]


def test_a_party_of_six_can_come_from_everywhere(world, tmp_path):
    (path := tmp_path / "my hero.toml").write_text('name = "Ash"\nclass = "druid"\nlevel = 4')
    player = Player(f"'{path}'", "Jory", "bard", "create", "paladin", "quick", "random", "tam", "unasked")
    party = player.chooses(world)
    assert [member.first_class for member in party[:4]] == ["druid", "rogue", "bard", "paladin"]
    assert (party[0].level, party[5].name, player.answers) == (4, "Tamsin", ["unasked"])


@pytest.mark.parametrize(
    ("answer", "message"), [("Jory", "already called"), ("wizzard", "'wizard'"), ("nobody.toml", "annot read")]
)
def test_a_bad_companion_is_refused(world, answer, message):
    player = Player("jory", answer)
    assert len(player.chooses(world)) == 1
    assert message in player.told


def test_a_scenario_sets_the_usual_party_and_the_level_of_newcomers():
    world = World(Scenario(level=5, party=(Character(name="Ash", level=5),)))
    assert [member.name for member in Player().chooses(world)] == ["Ash"]
    assert [member.level for member in Player("random", "create", "quick", "jory").chooses(world)] == [5, 5, 5]


def test_a_superscript_is_no_score(world):
    player = Player(*TO_SCORES, "dex ²", "quick")
    player.creates(world)
    assert "'²' is not an ability" in player.told
