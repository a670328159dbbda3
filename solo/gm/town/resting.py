"""Days of rest, and the rumours that a day can bring."""

from collections.abc import Iterator

from solo.gm import arrival, conjured, describing, lore, powers, words
from solo.gm.purse import copper
from solo.gm.town.settlement import figures, in_camp, storeroom
from solo.gm.verb import Verb
from solo.gm.wild import land, rounds, supplies
from solo.gm.wild.activities import PAUSE
from solo.model.actions import Action
from solo.model.events import Refusal
from solo.model.places import Room
from solo.model.terms import DAY, HOUR, UNTIL_REST, WATCH
from solo.rules import characters, conditions, gear
from solo.rules.game import Game


def lodging(game: Game, days: int = 1) -> int:
    return 0 if in_camp(game) else copper(figures()["lodging"]) * days * len(gear.porters(game))


def spend_days(game: Game, days: int, till_morning: bool = False) -> None:
    """Any day of Recuperation begins with a full rest. A party that cannot pay for beds gets the hayloft."""
    state = game.state
    cost = lodging(game, days)
    how = "camp" if in_camp(game) else "inn" if cost <= state.copper else "hayloft"
    state.copper -= cost if how == "inn" else 0
    game.emit("recuperated", how=how, days=days, cost=cost)
    rounds.pass_time(game, max(WATCH, DAY - state.seconds % DAY) if till_morning else days * DAY)
    conjured.outlast(game, UNTIL_REST)
    for member in game.party:
        conditions.expire(game, member, UNTIL_REST)
        conditions.lift(game, member, "exhausted")
        powers.recover(game, member, overnight=True)
        member.hp, member.life, member.hit_dice_spent = member.stats.max_hp, "up", 0
    state.journey.fed = []
    state.stressed, state.journey.awake, state.journey.wanting, state.journey.haggled = False, 0, [], {}
    state.journey.picked, state.journey.lingered = {}, 0
    rounds.begin_afresh(game)
    if game.world.hexes:
        for _ in range(days * DAY // WATCH):
            rounds.shift_weather(game)
        game.emit("morning", weather=land.weather_name(game))


def _sit_out_the_weather(game: Game) -> None:
    for _ in range(figures()["longest_wait"]):
        spend_days(game, 1)
        if not land.weather_is(game, "difficult"):
            break


class Rest(Verb):
    """Its count is the days. To wait, with no count, is only to let an hour go by."""

    names = ("rest", "camp", "wait")
    modes = ("recuperation",)
    carries_on = True

    def check(self, game: Game, action: Action) -> None:
        if action.word != PAUSE and action.count > figures()["longest_stay"]:
            raise Refusal("too_long", most=figures()["longest_stay"])

    def resolve(self, game: Game, action: Action) -> None:
        rough = action.verb == "camp" or words.mentions(action.text, figures()["sleeping_rough"])
        if rough and action.word != PAUSE and 0 < lodging(game, max(1, action.count)) <= game.state.copper:
            game.emit("beds_instead")
        if action.word == PAUSE:
            rounds.pass_time(game, action.count * 60)
            game.emit("idled")
        elif game.world.hexes and words.mentions(action.text, figures()["foul_weather"]):
            _sit_out_the_weather(game)
        elif not action.count and words.mentions(action.text, figures()["next_day"]):
            spend_days(game, 1, till_morning=True)
        elif action.verb == "wait" and not action.count:
            rounds.pass_time(game, HOUR)
            game.emit("idled")
        else:
            spend_days(game, max(1, action.count))

    def offers(self, game: Game) -> Iterator[Action]:
        yield Action("rest")


class Rumours(Verb):
    """A day of asking brings one rumour, and word of one site that is not on the party's map."""

    names = ("rumours",)
    modes = ("recuperation",)
    carries_on = True

    def resolve(self, game: Game, action: Action) -> None:
        game.emit("asked_around", how="camp" if in_camp(game) else "town")
        lore.tell_rumour(game)
        unheard = (site for site in land.sites(game) if not site.hidden and site.id not in game.state.found)
        if sites := [site for site in unheard if not land.is_known(game, site)]:
            land.learn_of(game, game.state.chance.pick(sites), "heard")
        spend_days(game, 1)

    def offers(self, game: Game) -> Iterator[Action]:
        yield Action("rumours", word="gather rumours")


def _come_to_safety(game: Game, left: Room) -> None:
    state = game.state
    if state.journey.haggled and state.journey.haggled_on != state.seconds // DAY:
        state.journey.haggled = {}
    if game.room.mode == "recuperation":
        state.pool, state.steps, state.stressed, state.element_used = 0, 0, False, False
        state.free_tasks = 0
        supplies.refill(game)


def _show_services(game: Game) -> None:
    if game.room.mode != "recuperation":
        return
    game.emit("services", how="camp" if in_camp(game) else "town", purse=game.state.copper)
    if stored := game.things_in(storeroom(game)):
        game.emit("storage", how="held", things=stored)
    announce_levels(game)


def announce_levels(game: Game) -> None:
    if ready := [member for member in game.party if member.sheet and characters.can_level(member.sheet)]:
        game.emit("services", how="level", who=ready)


arrival.ON_ENTERING.append(_come_to_safety)
describing.AFTER_ROOM.append(_show_services)
