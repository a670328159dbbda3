"""`solo odds`: exact odds for a roll or the pool."""

import re
from fractions import Fraction
from itertools import accumulate

import click

from solo.cli.options import json_of
from solo.cli.output import print_json
from solo.dice.expression import dice
from solo.dice.odds import chance_to_meet, distribution
from solo.errors import InputError
from solo.gm import pool

_AT = re.compile(r"\s*(?:>=|\b(?:vs\.?|against|at)(?:\s+dc)?(?![a-z])|\bdc(?![a-z]))\s*")
_MIGHTY = re.compile(r"\b(mighty|(with )?adv(antage)?)\b")
_WEAK = re.compile(r"\b(weak|stress(ed)?|(with )?dis(adv(antage)?)?)\b")
_ABILITY_ROLL = re.compile(r"(?:([a-z]{3,})\s*)?([-+]?\s*\d{1,3})?\s*\bat\s+(\d{1,3})")


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("what", nargs=-1, required=True)
@click.option("--mighty", is_flag=True, help="Roll two d20s and keep the higher.")
@click.option("--weak", is_flag=True, help="Roll two d20s and keep the lower.")
@json_of("exact fractions")
def command(what: tuple[str, ...], mighty: bool, weak: bool, as_json: bool) -> None:
    """Exact odds: of a roll ("+3 at 12"), of dice ("2d6+1", "3d6 at 11") or of the pool ("pool", "pool 4")."""
    text = " ".join(what).lower().strip()
    if option := next((word for word in what if word.startswith("--")), None):  # unknown ones pass, for "-1 at 12"
        raise click.NoSuchOption(option)
    mighty, weak = mighty or bool(_MIGHTY.search(text)), weak or bool(_WEAK.search(text))
    plain = _AT.sub(" at ", _WEAK.sub("", _MIGHTY.sub("", text))).strip(" ,")
    odds = _odds(plain, mighty - weak)
    if as_json:
        print_json({"of": text, "odds": {name: {"exact": str(p), "chance": float(p)} for name, p in odds.items()}})
        return
    totals = all(name.lstrip("-").isdigit() for name in odds)
    at_least = list(accumulate(reversed(odds.values())))[::-1]
    for (name, chance), or_more in zip(odds.items(), at_least, strict=True):
        more = f"  {float(or_more):7.2%} or more" if totals else ""
        click.echo(f"{name:>9}  {float(chance):7.2%}{more}  {chance if chance.denominator < 10**9 else ''}".rstrip())
    if totals:
        click.echo(f"{'mean':>9}  {float(sum(int(name) * chance for name, chance in odds.items())):7.2f}")


def _odds(text: str, edge: int) -> dict[str, Fraction]:
    if of_pool := re.fullmatch(r"pool\s*(?:(-?\d{1,6})|-)?", text):
        if not 1 <= (size := int(of_pool[1] or pool.FULL)) <= pool.FULL:
            raise InputError(f"the pool holds from 1 to {pool.FULL} dice, not {size}")
        if edge:
            raise InputError("the pool is never mighty or weak")
        return {result: Fraction(ways, 3**size) for result, ways in pool.odds(size).items()}
    if roll := _ABILITY_ROLL.fullmatch(text):
        if roll[1] in ("pool", "group"):  # any other word only labels the roll
            raise InputError(
                f"a {roll[1]} is not one ability roll; write 'pool 4', or a roll such as 'mighty +3 at 12'"
            )
        success = chance_to_meet(int(roll[3]), int((roll[2] or "0").replace(" ", "")), edge)
        return {"success": success, "failure": 1 - success}
    aimed = re.fullmatch(r"(.*?)\s*\bat\s+(-?\d{1,6})", text)
    expression = aimed[1] if aimed else text
    if edge:
        expression, changed = re.subn(r"\b1?d20\b", "2d20kh1" if edge > 0 else "2d20kl1", expression, count=1)
        if not changed:
            raise InputError(f"only a d20 can be mighty or weak, and '{expression}' has no single d20")
    totals = distribution(dice(expression))
    if not aimed:
        return {str(total): chance for total, chance in totals.items()}
    success = sum((chance for total, chance in totals.items() if total >= int(aimed[2])), Fraction(0))
    return {"success": success, "failure": 1 - success}
