"""The start screen: carry on, or pick an adventure. Enter alone takes the first choice."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import click
import tomli

from solo.cli.beginning import party_from, shelved
from solo.cli.options import fresh_seed
from solo.cli.output import printable, tell
from solo.model.scenario import Scenario
from solo.narration.nouns import clock, joined
from solo.play import shelf
from solo.play.interview import meant
from solo.scenario.reading import load, shipped

if TYPE_CHECKING:
    from solo.play.session import Session

_MOST_SAVES = 2  # so that the screen fits 24 lines; `solo list` has the rest
_NEW_DUNGEON_AGE = 3


class Offer(NamedTuple):
    name: str
    title: str
    blurb: str
    game: shelf.Saved | Callable[[int], Scenario]  # a new one is given its seed


def described(saved: shelf.Saved) -> str:
    game = saved.summary
    state = game.ending.title() if game.ending else game.place
    return f"{game.title}. {state}, {clock(game.seconds)}." + f" {joined(game.party)}." * bool(game.party)


def start(plain: bool) -> None:
    """Quitting a game that has ended comes back here."""
    while picked := _chosen(_offers(), plain):
        click.echo()
        # The engine is loaded only now, so that the start screen appears at once.
        from solo.cli.playing import play

        if not play(_session(*picked), plain, from_start=True):
            return


def _chosen(offers: list[Offer], plain: bool) -> tuple[Offer, bool] | None:
    bold: Callable[[str], str] = str if plain else partial(click.style, bold=True)
    click.echo(f"{bold('SOLO')}  A tabletop dungeon for one.\n")
    for number, offer in enumerate(offers, 1):
        click.echo(f"{number:>2}  {bold(printable(offer.title))}")
        tell(f"    {offer.blurb}")
    tell("\nAdd p to choose or create your party, as in 2p. q quits.")
    return _picked(offers)


def _session(offer: Offer, own_party: bool) -> "Session":
    from solo.play.session import Session

    if isinstance(offer.game, shelf.Saved):
        return Session.resume(shelf.playable(offer.game.path))
    scenario = offer.game(seed := fresh_seed())
    party = party_from(["choose"] * own_party, False, scenario, seed)
    if own_party:
        click.echo()
    with shelved(scenario.title) as path:
        return Session.begin(scenario, seed, party=party, save=path, source=offer.name)


def _offers() -> list[Offer]:
    unfinished = (saved for saved in shelf.saved_games() if not saved.summary.ending)
    offers = [
        Offer("continue", f"Go back to {saved.path.stem}" if saved.named else "Continue", described(saved), saved)
        for saved in islice(unfinished, _MOST_SAVES)
    ]
    covers = {name: tomli.loads(path.read_text(encoding="utf-8")) for name, path in shipped().items()}
    for name, cover in sorted(covers.items(), key=lambda pair: not pair[1].get("tutorial")):
        title = cover["title"] + " (start here)" * cover.get("tutorial", False)
        offers.append(Offer(name, title, cover.get("blurb", ""), partial(_shipped, name)))
    return [*offers, Offer("new", "A new dungeon", "Made on the spot, and never the same twice.", _generated)]


def _shipped(name: str, _: int) -> Scenario:
    return load(shipped()[name])


def _generated(seed: int) -> Scenario:
    from solo.scenario.generating import generate

    return generate(seed, age=_NEW_DUNGEON_AGE)


def _picked(offers: list[Offer]) -> tuple[Offer, bool] | None:
    """The choice, and whether the player wants to pick the party. None if they leave."""
    by_word = {str(number): offer for number, offer in enumerate(offers, 1)}
    by_word |= {word: offer for offer in reversed(offers) for word in (offer.name, *offer.name.split("-"))}
    while True:
        try:
            answer = input("Choose [1]: ").strip().lower()
        except (EOFError, KeyboardInterrupt):
            click.echo()
            return None
        if answer in ("q", "quit", "exit"):
            return None
        if answer in ("p", "party"):
            return next(offer for offer in offers if callable(offer.game)), True
        number = answer.removesuffix("p").strip()
        if word := meant(number if number.isdigit() else answer or "1", by_word):
            return by_word[word], number.isdigit() and number != answer
        tell(f"Type a number from 1 to {len(offers)}, or just press Enter.")
