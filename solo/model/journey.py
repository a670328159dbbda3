"""What the Wild and Recuperation keep track of."""

from msgspec import Struct

from solo.model.hexes import Hex


class Journey(Struct, omit_defaults=True):
    weather: int = 0  # 1 to 6, or 0 before the party has been under the sky
    entrance: str = ""  # the one that the party last came out of
    bound: str = ""  # the place or heading that the party set out for, until it gets there
    trodden: set[Hex] = set()
    seen: set[Hex] = set()
    rounds: int = 0
    awake: int = 0  # rounds since the last camp
    drunk: int = 0  # days of water for one, since the skins were filled
    fed: list[str] = []  # who has eaten already today, of their own accord
    wanting: list[str] = []  # who went without at the last meal
    watcher: str = ""  # who keeps watch, round after round
    picked: dict[str, int] = {}  # how often each place has given food since the party last recuperated
    lingered: int = 0  # moves spent on tasks outside the Dark, toward the next hour

    # The round in hand.
    marched: int = 0  # hours
    acted: list[str] = []  # the members who have taken their character action
    on_course: bool = False
    scouted: bool = False

    haggled: dict[str, bool] = {}  # how the haggling went, by place
    haggled_on: int = 0  # the day of that
    quoted: str = ""  # the ware last spoken of, for "buy it"
    invested: int = 0  # copper, toward the next XP
    hirelings: dict[str, str] = {}  # everyone ever hired, with the offer that they came from
    lent: set[str] = set()  # hirelings' own gear
    trained: dict[str, int] = {}
