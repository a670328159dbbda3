"""What words mean in a shop or a town, and what a shop's words mean elsewhere."""

import re

from msgspec.structs import replace

from solo.gm import scope
from solo.gm import words as gist
from solo.gm.deeds import listed
from solo.gm.matching import closest
from solo.gm.town import belongings, enquiring, investing, market
from solo.gm.town.settlement import figures, storeroom
from solo.gm.verbs import talking
from solo.language import listeners
from solo.language.declarations import UNCLEAR, Declaration, Phrase
from solo.language.kinds import is_any
from solo.language.naming import telling
from solo.language.purchases import is_a_price, plainly
from solo.language.refining.parts import is_lying_here, names_in, object_of, stem_of
from solo.language.refining.registry import rule
from solo.language.resolving import Resolver
from solo.language.scene import Scene
from solo.language.vocabulary import parse_in
from solo.language.words import COMMA, STOP, name_words
from solo.model.state import Actor

_BECOMING = ("become", "make", "stay", "remain")
_ORDERING = re.compile(r"(?i)(\bwill|['’]ll) (take|have) (?!the |my |our )")
_NEEDING = re.compile(r"(?i)\w+ (needs?|could (use|do with)) (?P<ware>.+?)[.!]?")


@rule(UNCLEAR)
def _asked_of_the_shop(scene: Scene, declaration: Declaration) -> Declaration | None:
    """As in "two more torches, please" and "Jory needs armor"."""
    *wares, last = [word for word in name_words(declaration.text) if word not in (STOP, COMMA)] or [""]
    if (need := _NEEDING.fullmatch(declaration.text)) and enquiring.is_sold(scene.game, need["ware"]):
        return parse_in(scene, f"how much is {need['ware']}?")[0]
    if last != "please" or not enquiring.is_sold(scene.game, " ".join(wares)):
        return None
    return Declaration("buy", declaration.text, "buy", (Phrase("", (tuple(wares),)),), " ".join(wares))


@rule("trade", "give")
def _offered_in_exchange(scene: Scene, declaration: Declaration) -> Declaration | None:
    """With no shop here, "trade him the garnets for the letters" offers him the garnets."""
    *offer, wanted = declaration.phrases or (Phrase(),)
    bartering = wanted.link == "for" and not any(is_any(name, "money") or is_a_price(name) for name in wanted.names)
    if not bartering or market.is_open(scene.game) or not talking.listener(scene.game):
        return None
    resolver, names = Resolver(scene, "give"), [name for each in offer for name in each.names]
    if not any(resolver.is_carried(resolver.known(name)) or is_any(name, "money") for name in names):
        return None
    return replace(declaration, verb="give", word="offer", phrases=tuple(offer))


@rule("persuade")
def _payment_offered(scene: Scene, declaration: Declaration) -> Declaration | None:
    if declaration.word != "offer" or declaration.phrases or not declaration.purpose.startswith("to pay"):
        return None
    paying = parse_in(scene, declaration.purpose.removeprefix("to "))[0]
    if (name := object_of(paying)) and name[0] != "some" and (is_a_price(name) or is_any(name, "money")):
        return replace(paying, verb="bribe", word="bribe", phrases=paying.phrases[:1])
    asking_price = not name or name[0] in ("the", "his", "her", "some")
    return replace(declaration, verb="bribe", word="pay", purpose="") if asking_price else None


@rule("sell")
def _sold_to_somebody(scene: Scene, declaration: Declaration) -> Declaration | None:
    """With no shop here, it can only be handed over."""
    buyers = [name for each in declaration.phrases if each.link == "to" for name in each.names]
    resolver = Resolver(scene, "give")
    if market.is_open(scene.game) or not any(isinstance(resolver.known(name), Actor) for name in buyers):
        return None
    return replace(declaration, verb="give", word="sell")


@rule("drop", "put")
def _paid_into_the_hat(scene: Scene, declaration: Declaration) -> Declaration | None:
    """A coin in the hat is for whoever sits by it."""
    if len(names := names_in(declaration)) != 2 or not is_any(names[0], "money") or not listeners.is_heard(scene):
        return None
    resolver = Resolver(scene, "give")
    hat = resolver.matches(names[1]) or resolver.scenery(names[1])
    if not hat or resolver.names_something(names[0]) or gist.mentions(names[1][-1], listed("holes")):
        return None
    return replace(declaration, verb="give", word="give", phrases=declaration.phrases[:1])


@rule("take")
def _ordered(scene: Scene, declaration: Declaration) -> str | None:
    """ "We'll take a tent" is said to a shopkeeper."""
    game = scene.game
    if not (_ORDERING.search(declaration.text) and market.is_open(game)) or is_lying_here(
        scene, object_of(declaration)
    ):
        return None
    quoted = game.state.journey.quoted and not gist.keywords(declaration.rest) - {"one", "two"}
    return "buy" if quoted or enquiring.is_sold(game, declaration.rest) else None


@rule()
def _in_a_town(scene: Scene, declaration: Declaration) -> str | None:
    if scene.game.mode != "recuperation":
        return None
    if (declaration.verb, declaration.word) == ("improvise", "train"):
        return None if "train" in scene.verbs else "train"
    if declaration.word == "get" and gist.mentions("".join(object_of(declaration)[-1:]), figures()["services"]["rest"]):
        return "buy"
    errands = {("drop", "leave"): "store", ("give", "get"): "buy"}
    return "invest" if declaration.word == "donate" else errands.get((declaration.verb, stem_of(declaration)))


@rule("take", "improvise", "go")
def _got_back_from_storage(scene: Scene, declaration: Declaration) -> Declaration | None:
    game, name = scene.game, object_of(declaration)
    said = set(name_words(declaration.deed))
    if game.mode != "recuperation" or not name or "back" not in said or said & {"from", "up", "off"}:
        return None
    if is_lying_here(scene, name):
        return None
    stored = closest(plainly(name), game.things_in(storeroom(game)), belongings.names_of)
    return replace(declaration, verb="retrieve", phrases=declaration.phrases[:1]) if stored else None


@rule("improvise", "wait")
def _a_class_taken(scene: Scene, declaration: Declaration) -> Declaration | None:
    """As in "Jory becomes a wizard", "make Jory a wizard" and "Yael stays a druid"."""
    if declaration.word not in _BECOMING:
        return None
    members = {word for each in scene.game.party for word in name_words(each.name)}
    rest = [word for word in name_words(declaration.rest) if word not in (*members, "a", "an")]
    if declaration.word != "become" and len(rest) != 1 or scene.game.world.classes.keys().isdisjoint(rest):
        return None
    return replace(declaration, verb="advance", word="advance")


@rule("put", "drop")
def _given_to_a_cause(scene: Scene, declaration: Declaration) -> str | None:
    """Money in the poor box is invested, if that is one of the town's causes."""
    if scene.game.mode != "recuperation" or len(names := names_in(declaration)) != 2 or not is_any(names[0], "money"):
        return None
    is_a_cause = gist.includes(" ".join(investing.causes(scene.game)), [" ".join(telling(names[1]))])
    return "invest" if is_a_cause and not Resolver(scene, "put").matches(names[1]) else None


@rule("trade")
def _a_writers_swap(scene: Scene, declaration: Declaration) -> Declaration | None:
    own = declaration.word in scene.verbs and not (market.is_open(scene.game) or talking.listener(scene.game))
    unseen = own and not any(map(Resolver(scene, "trade").matches, names_in(declaration)[:1]))
    return replace(declaration, verb="improvise", phrases=()) if unseen else None


@rule("hire")
def _hired_on_the_spot(scene: Scene, _: Declaration) -> str | None:
    return "recruit" if scene.game.mode != "recuperation" and scope.creatures_here(scene.game) else None


@rule("put")
def _replenished(scene: Scene, declaration: Declaration) -> Declaration | None:
    if declaration.word != "replace" or declaration.phrases[1:]:
        return None
    if not enquiring.is_sold(scene.game, plainly(object_of(declaration))):
        return None
    return replace(declaration, verb="buy", word="buy")
