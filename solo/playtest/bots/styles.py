"""How each kind of bot likes to play."""

from msgspec import Struct


class Style(Struct, frozen=True):
    name: str
    careful: bool  # heeds clues, rests off Stress, picks locks, and hides from danger
    searches: int  # of each room, before moving on
    curious: bool  # looks at every detail, and sees everything before finishing
    flees_below: float  # the party's share of its hit points
    goes_home_below: float


STYLES = {
    style.name: style
    for style in (
        Style("cautious", careful=True, searches=0, curious=False, flees_below=0.3, goes_home_below=0.45),
        Style("reckless", careful=False, searches=0, curious=False, flees_below=0, goes_home_below=0),
        Style("thorough", careful=True, searches=2, curious=True, flees_below=0.3, goes_home_below=0.45),
    )
}
