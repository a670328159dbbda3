"""What a creature that talks says back. Each kind of reply is tried in turn, and says whether it was given."""

from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from solo import content
from solo.gm import creatures, lore, oracle, small_talk, topics, words
from solo.gm.when import wording
from solo.model.actions import Action
from solo.model.state import Actor
from solo.rules.game import Game

_THIRD_PERSON = ("he", "him", "his", "she", "her", "they", "them", "their")


class Remark(Struct, frozen=True):
    """Something that is said to a creature."""

    who: Actor
    word: str  # the player's verb
    subject: str  # the words, and the name of anything in view that they are about
    gist: frozenset[str]  # their keywords, less any hello
    manner: str  # these two are kinds of small talk
    kind: str
    topic: str  # the writer's, if one fits
    first: bool  # the party has not spoken to it before

    @property
    def is_unintroduced(self) -> bool:
        """Whether a writer's own opening has yet to be heard."""
        return self.first and bool(self.who.stats.nature.greeting or self.who.stats.nature.topics)

    def mentions(self, listed: str) -> bool:
        return words.mentions(self.subject, content.data("gm")[listed])

    def has_only(self, allowed: str) -> bool:
        return self.gist <= words.keywords(allowed)


def give(game: Game, action: Action, actor: Actor) -> None:
    game.state.sneaking, game.state.referents["you"] = False, [f"Actor:{actor.id}"]
    subject = f"{action.text} {action.other.name if action.other else ''}"
    gist, manner, kind = _sense_of(action.word, action.text, subject)
    first = creatures.remember(actor, "greeted")
    remark = Remark(actor, action.word, subject, gist, manner, kind, topics.topic_for(game, actor, subject), first)
    for reply in _REPLIES:
        if reply(game, remark):
            return
    game.emit("reply", how="ignorant", who=actor)
    _list_topics(game, actor)


@lru_cache(maxsize=1024)
def _sense_of(word: str, text: str, subject: str) -> tuple[frozenset[str], str, str]:
    """A remark's gist, manner and kind."""
    greetings = content.data("gm")["greetings"]
    gist = words.keywords(subject) - words.keywords(greetings)
    if words.mentions(f"{word} {subject}", greetings):
        gist -= words.keywords(small_talk.listed("everybody"))
    return gist, small_talk.kind_of("manners", word, text), small_talk.kind_of("subjects", word, text)


def tell_wish(game: Game, actor: Actor, how: str) -> None:
    if (wish := topics.wish_of(game, actor)) and "satisfied" not in actor.memory and actor.attitude != "friendly":
        game.emit("wants", how=how, who=actor, wish=wish)


def _list_topics(game: Game, actor: Actor) -> None:
    if names := [_as_spoken(game, name) for name in topics.fresh_topics(game, actor)]:
        game.emit("topics", who=actor, topics=names)


def _as_spoken(game: Game, topic: str) -> str:
    """A topic that is a thing's id is "the crown", or just "Excalibur"."""
    if not (thing := game.world.scenario.things.get(topic)):
        return topic
    return thing.name if thing.name == topic.title() else f"the {topic}"


def _say(game: Game, remark: Remark, how: str) -> bool:
    game.emit("reply", how=how, who=remark.who)
    return True


def _greet(game: Game, remark: Remark, wish_asked: str = "") -> bool:
    actor = remark.who
    if greeting := wording(game, actor.stats.nature.greeting):
        game.emit("speech", who=actor, text=greeting)
    elif "defeated" in actor.memory:
        _say(game, remark, "beaten")
    else:
        _say(game, remark, f"greeting_{actor.attitude}" if remark.first else "again")
    if wish_asked:
        game.emit("wants", how="says", who=actor, wish=wish_asked)
    elif not greeting or not remark.first:
        tell_wish(game, actor, "says")
    _list_topics(game, actor)
    return True


def _repeat(game: Game, remark: Remark) -> bool:
    if raised := [note.removeprefix("topic:") for note in remark.who.memory if note.startswith("topic:")]:
        _say(game, remark, "repeating")
        topics.discuss(game, remark.who, raised[-1])
    return bool(raised)


def _to_yes_or_no(game: Game, remark: Remark) -> bool:
    return remark.word in ("yes", "no") and _say(game, remark, "agreed" if remark.word == "yes" else "refused")


def _to_a_prompt(game: Game, remark: Remark) -> bool:
    """Asked for more, it volunteers a topic, if there is one that commits the party to nothing."""
    actor, prompt = remark.who, small_talk.kind_of("prompts", "", remark.subject)
    if not prompt or remark.first:
        return False
    if prompt == "again":
        return _repeat(game, remark) or _greet(game, remark)
    if name := topics.to_volunteer(game, actor):
        topics.discuss(game, actor, name)
    else:
        _say(game, remark, "no_more")
        _list_topics(game, actor)
    return True


def _to_a_farewell(game: Game, remark: Remark) -> bool:
    parting = bool(remark.gist - {"good"}) and remark.has_only(small_talk.listed("farewells"))
    if not parting or remark.topic or "?" in remark.subject:
        return False
    said_already = any(event.get("how") == "farewell" for event in game.events[-1:])  # "thank her and say goodbye"
    return said_already or _say(game, remark, "farewell")


def _to_manners(game: Game, remark: Remark) -> bool:
    """A "sorry" that opens a conversation or a question is no apology."""
    if not remark.manner or remark.manner == "apology" and (remark.first or remark.topic):
        return False
    small_talk.reply(game, remark.who, remark.manner)
    return True


def _to_a_greeting(game: Game, remark: Remark) -> bool:
    opening = remark.first and remark.has_only(f"{small_talk.listed('openings')} {remark.who.name}")
    return bool(not remark.gist or opening or remark.manner and not remark.topic) and _greet(game, remark)


def _on_a_topic(game: Game, remark: Remark) -> bool:
    """Or on each of several, as in "ask about the rent and the river"."""
    if not remark.topic:
        return False
    actor, attitude, raised = remark.who, remark.who.attitude, set[str]()
    several = remark.word == "ask" and " and " in remark.subject and " and " not in remark.topic
    for part in remark.subject.split(" and ") if several else ():
        unmoved = actor.place == game.state.room and actor.attitude == attitude and not game.state.ending
        if unmoved and (name := topics.topic_for(game, actor, part)) and name not in raised:
            raised.add(name)
            topics.discuss(game, actor, name)
    if not raised:
        topics.discuss(game, actor, remark.topic)
    return True


def _to_a_report(game: Game, remark: Remark) -> bool:
    """Told what the party has done, it speaks of whatever that has brought about."""
    if not small_talk.kind_of("reports", remark.word, remark.subject):
        return False
    if not (name := topics.to_volunteer(game, remark.who, newly=True)):
        return _say(game, remark, "heard")
    topics.discuss(game, remark.who, name)
    return True


def _on_its_wish(game: Game, remark: Remark) -> bool:
    wish = topics.wish_of(game, remark.who)
    touched_on = remark.kind == "wish" or remark.mentions("wishes") or words.mentions(remark.subject, wish)
    if not (wish and touched_on) or remark.kind in ("directions", "promise"):
        return False
    if remark.is_unintroduced:
        return _greet(game, remark, wish)
    game.emit("wants", how="says", who=remark.who, wish=wish)
    return True


def _warily(game: Game, remark: Remark) -> bool:
    if remark.who.attitude != "wary":
        return False
    if remark.is_unintroduced:
        return _greet(game, remark)
    return not topics.confides(remark.who) and _say(game, remark, "guarded")


def _with_directions(game: Game, remark: Remark) -> bool:
    """Anybody points to the way out, and a friend to what the party has come for."""
    if game.room.mode != "dark" or remark.kind != "directions" and small_talk.is_statement(remark.subject):
        return False
    if remark.mentions("way_out"):
        sought = "exit"
    elif remark.kind == "directions" and lore.is_a_goal(game, remark.subject):
        sought = "goal"
    else:
        return False
    if sought == "goal" and not topics.confides(remark.who):
        return _say(game, remark, "secretive")
    _say(game, remark, "points")
    lore.detect(game, sought)
    return True


def _near_a_topic(game: Game, remark: Remark) -> bool:
    if name := topics.touching_on(game, remark.who, remark.subject):
        topics.discuss(game, remark.who, name)
    return bool(name)


def _on_the_last_topic(game: Game, remark: Remark) -> bool:
    """ "What is his name?" and "where did she go?" are about what has just been said."""
    last = words.sentences(remark.subject.strip())[-1]
    vague = words.keywords(last) <= words.keywords(f"{small_talk.listed('vague')} name called")
    referring = words.includes(last, _THIRD_PERSON) or vague and words.includes(last, ("it", "that"))
    return referring and not small_talk.is_statement(last) and _repeat(game, remark)


def _on_its_own_words(game: Game, remark: Remark) -> bool:
    """Nobody pleads ignorance of what they have just said, or are seen to be doing."""
    if remark.first or small_talk.is_statement(remark.subject):
        return False
    actor, nature = remark.who, remark.who.stats.nature
    told = [topic.say for name, topic in nature.topics.items() if f"topic:{name}" in actor.memory]
    own = [wording(game, text, vary=False) for text in (nature.greeting, nature.doing, *told)]
    asked = remark.gist - words.keywords(f"{small_talk.listed('vague')} {actor.name} mean")
    if asked.isdisjoint(words.keywords(" ".join(own))):
        return False
    _say(game, remark, "no_more_to_it")
    _list_topics(game, actor)
    return True


def _with_small_talk(game: Game, remark: Remark) -> bool:
    if remark.kind in ("", "directions") or remark.kind == "promise" and "?" in remark.subject:
        return False
    if remark.kind == "pet_name":
        oracle.meaning(game, remark.subject, remark.who.name)
    else:
        small_talk.reply(game, remark.who, remark.kind)
    return True


def _by_way_of_introduction(game: Game, remark: Remark) -> bool:
    return remark.is_unintroduced and not remark.mentions("news") and _greet(game, remark)


def _with_a_rumour(game: Game, remark: Remark) -> bool:
    """Anyone is good for one, and a friend for two."""
    actor, news = remark.who, remark.mentions("news")
    if not news and (small_talk.is_statement(remark.subject) or any(topics.fresh_topics(game, actor))):
        return False
    if not (creatures.remember(actor, "gossiped") or topics.confides(actor) and creatures.remember(actor, "confided")):
        return False
    _say(game, remark, "gossip" if news else "digress")
    lore.tell_rumour(game)
    return True


def _to_a_statement(game: Game, remark: Remark) -> bool:
    return small_talk.is_statement(remark.subject) and _say(game, remark, "heard")


_REPLIES: tuple[Callable[[Game, Remark], bool], ...] = (
    _to_yes_or_no,
    _to_a_prompt,
    _to_a_farewell,
    _to_manners,
    _to_a_greeting,
    _on_a_topic,
    _to_a_report,
    _on_its_wish,
    _warily,
    _with_directions,
    _near_a_topic,
    _with_small_talk,
    _on_the_last_topic,
    _by_way_of_introduction,
    _with_a_rumour,
    _on_its_own_words,
    _to_a_statement,
)
