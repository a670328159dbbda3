import pytest
from playing import Play
from scenes import alone, by, dummy, hall, hero, lever


def test_a_roll_adds_the_score_and_succeeds_by_meeting_the_difficulty():
    play = alone(hall() + lever('roll = "intelligence at 12"'), hero(intelligence=2))
    for face in (9, 10):
        play.force(face)("pull lever")
    assert [(roll["total"], roll["success"]) for roll in by(play, "roll")] == [(11, False), (12, True)]


def test_an_unstated_difficulty_is_twelve():
    play = alone(hall() + lever('roll = "wisdom"'))
    play("pull lever")
    assert by(play, "roll")[0]["difficulty"] == 12


@pytest.mark.parametrize(("face", "difficulty", "success"), [(20, 25, False), (1, 3, True)])
def test_neither_one_nor_twenty_is_automatic(face, difficulty, success):
    play = alone(hall() + lever(f'roll = "wisdom at {difficulty}"'), hero(wisdom=2))
    play.force(face)("pull lever")
    assert by(play, "roll")[0]["success"] is success


@pytest.mark.parametrize(
    ("perks", "dice", "kept"),
    [
        ('mighty = "wisdom"', 2, max),
        ('weak = "wisdom"', 2, min),
        ('mighty = ["wisdom", "lore"]', 2, max),
        ('mighty = ["wisdom", "lore"], weak = "wisdom"', 1, max),
    ],
)
def test_mighty_keeps_the_higher_and_weak_the_lower_and_they_cancel_and_never_stack(perks, dice, kept):
    play = alone(hall() + lever('roll = "wisdom at 1 (lore)"'), perks=perks)
    play(*["pull lever"] * 6)
    assert [(len(roll["dice"]), roll["total"]) for roll in by(play, "roll")] == [
        (dice, kept(roll["dice"])) for roll in by(play, "roll")
    ]
    assert len(by(play, "roll")) == 6


def test_a_group_succeeds_when_at_least_half_do():
    def outcome(*strengths):
        party = [hero(name, strength=each) for name, each in zip(("Ash", "Bree", "Cal"), strengths, strict=False)]
        play = Play(hall() + lever('roll = "group strength at 12"'), party=party, own_dice=True)
        play("pull lever", *["10"] * len(party))
        return play.events("group_roll", ever=True)[0]["how"]

    assert [outcome(2, 0), outcome(2, 0, 0), outcome(2, 2, 0)] == ["passed", "failed", "passed"]


@pytest.mark.parametrize(("level", "renown"), [(1, 1), (2, 1), (3, 2), (10, 5)])
def test_renown_is_added_once_however_many_skills_apply(level, renown):
    scholar = hero(level=level, skills=("ancient history", "runes"))
    play = alone(hall() + lever('roll = "intelligence at 5 (lore, arcana)"'), scholar)
    play.force(10)("pull lever")
    assert by(play, "roll")[0]["total"] == 10 + renown


def test_a_skill_of_the_players_own_applies_when_named_and_only_if_it_fits():
    play = alone(hall() + lever('roll = "wisdom at 5"'), hero(skills=("lever work", "knitting")))
    for line in ("pull lever", "pull lever using my knitting skill", "pull lever using my lever work skill"):
        play.force(10)(line)
    assert [roll["total"] for roll in by(play, "roll")] == [10, 10, 11]


def test_the_best_suited_member_rolls_unless_another_is_named():
    play = Play(hall() + lever('roll = "wisdom at 1"'), party=[hero(), hero("Bree", wisdom=2)])
    play("pull lever", "Ash, pull lever")
    assert [roll["who"].name for roll in play.events("roll", ever=True)] == ["Bree", "Ash"]


def test_the_player_can_roll_their_own_dice_and_an_impossible_face_is_asked_for_again():
    play = alone(hall() + dummy(), hero(strength=2), own_dice=True)
    assert [play(line).status for line in ("attack dummy", "21", "13", "7")] == ["asks"] * 4
    play("4")
    assert (by(play, "attack")[0]["total"], by(play, "hurt", "dummy")[0]["amount"]) == (13 + 2 + 1, 4 + 2)


@pytest.mark.parametrize(
    ("gear", "defense"), [((), 12), (("chain-mail",), 16), (("chain-mail", "shield"), 18), (("shield",), 14)]
)
def test_defense_is_ten_and_dexterity_or_else_ten_and_the_armor(gear, defense):
    play = alone(hall() + dummy(), hero(gear=gear, dexterity=2))
    play("wait", "wait")
    assert by(play, "attack", "dummy")[0]["difficulty"] == defense


@pytest.mark.parametrize(("first_class", "bonus"), [("warrior", 2 + 2), ("wizard", 2)])
def test_an_attack_adds_renown_only_with_skill_in_the_weapon(first_class, bonus):
    play = alone(hall() + dummy(), hero(first_class=first_class, level=3, gear=("longsword",), strength=2))
    play("attack dummy")
    assert by(play, "attack")[0]["bonus"] == bonus


def test_initiative_is_a_d6_with_dexterity_intelligence_and_wisdom():
    toml = hall('exits.north = "far"') + dummy(**{"in": '"far"'})
    play = alone(toml, hero(dexterity=2, intelligence=1, wisdom=-1, charisma=2), own_dice=True)
    play("north", "5")
    assert play.events("initiative")[0]["order"][0]["total"] == 5 + 2 + 1 - 1


@pytest.mark.parametrize(("skill", "bonus"), [("knitting", 0), ("archery", 1)])
def test_a_skill_of_the_players_own_can_cover_a_weapon(skill, bonus):
    play = alone(hall() + dummy(), hero(first_class="wizard", gear=("longbow",), skills=(skill,)))
    play("shoot dummy")
    assert by(play, "attack")[0]["bonus"] == bonus
