"""Everything that play changes. It holds only differences from the scenario, so a snapshot stays small."""

from typing import Literal

from msgspec import Struct, field

from solo.dice.stream import Stream
from solo.model.beings import Character, Creature
from solo.model.growth import AgeState
from solo.model.journey import Journey
from solo.model.stats import Stats
from solo.model.terms import Attitude, Ending, Light, Water
from solo.model.things import Thing

Life = Literal["up", "dying", "stable", "dead"]


class Status(Struct, array_like=True):
    until: int  # the clock's seconds, or one of the UNTIL_ values
    sustainer: str = ""  # who is concentrating on it
    grip: bool = False  # it comes of being held, and so ends on parting
    by: str = ""  # who brought it about
    ahead: bool = False  # taken up ahead of the turn that it is for, so that turn does not end it


class Figured:
    """What rules.stats.refresh works out for an actor. It is not saved."""

    __slots__ = ("load", "stats")
    stats: Stats
    load: float


class Actor(Struct, Figured, eq=False, omit_defaults=True):
    """A party member, or a creature that the party has come across."""

    id: str
    name: str
    place: str = ""  # PARTY, a place, or NOWHERE
    hp: int = 0
    life: Life = "up"
    ally: bool = False

    # What it is: a character, one of the scenario's creatures, a kind from the bestiary, or made on the spot.
    sheet: Character | None = None
    source: str = ""
    kind: str = ""
    made: Creature | None = None

    shield: int = 0
    conditions: dict[str, Status] = {}
    equipped: list[str] = []
    used: dict[str, int] = {}  # uses of each power
    points_spent: int = 0
    hit_dice_spent: int = 0
    inspired: bool = False
    saves: int = 0  # successes and failures while dying
    slips: int = 0
    breath: int = 0  # seconds held

    attitude: Attitude = "neutral"
    faction: str = ""
    trail: str = ""  # the direction in which it ran off
    memory: list[str] = []  # what it has been told, given and subjected to
    wandering: bool = False  # it moves on when the party does
    summoned: Status | None = None

    at: int = 0  # its position in a fight, in feet
    struck_by: str = ""  # whose attack last hit it
    order: str = ""  # a companion's standing order: "hold", or the id of a foe
    steered: bool = False  # the player takes its turns
    lone: bool = False  # a hero who set out alone


class Fight(Struct):
    foes: list[str]  # those still fighting
    order: list[str]  # party members' ids, with "" where the foes go
    strength: int  # how many foes there have been
    round: int = 1
    turn: int = -1
    acting: str = ""  # the party member whose turn the player is taking
    early: list[str] = []  # companions who were ordered to act ahead of their turn
    moved: int = 0  # feet, this turn
    actions: int = 0
    quick: list[str] = []  # who has used a quick power this round
    surprised: Literal["", "party", "foes"] = ""
    checks: list[str] = []  # the morale checks already made
    noisy: bool = False  # the pool is to be rolled when it is over


class Danger(Struct):
    """What is coming, while the party makes its one decision."""

    actors: list[str]
    way: str = ""  # the direction that it comes from
    here: bool = False  # they are this room's own creatures, about to notice the party


class RoomChange(Struct, omit_defaults=True):
    light: Light | None = None
    water: Water | None = None
    traits: list[str] = []
    marks: list[str] = []  # sentences about what the party has done here


class Tally(Struct):
    """The expedition in figures, for its ending."""

    torches: int = 0
    fights: int = 0
    slain: int = 0
    secrets: int = 0
    xp: int = 0
    pool: dict[str, int] = {}


class State(Struct, kw_only=True, eq=False):
    seed: str  # as text, since it may pass 64 bits
    rolls: Stream
    rerolls: Stream
    tension: Stream
    chance: Stream  # tables, the oracle and the dungeon's own doings
    prose: Stream
    epoch: int = 0  # how many times the scenario has been aged again

    room: str
    came_from: str = ""
    ending: Ending | None = None
    seconds: int = 0
    fight_seconds: int = 0  # how far fighting has run into the present move
    moves: int = 0
    pool: int = 0
    stressed: bool = False
    free_step: bool = False
    steps: int = 0  # over explored ground, toward the next move
    free_tasks: int = 0  # second actions in hand
    sneaking: bool = False  # the creatures here have not noticed the party
    quarry: str = ""  # the creature that has just run off
    trail_cools: int = 0  # the last move at which it can be chased, if it ran from a fight
    danger: Danger | None = None
    fight: Fight | None = None

    party: list[str] = []  # the hero first
    actors: dict[str, Actor] = {}
    present: dict[str, list[str]] = {}  # creatures by place, for the places that the party has disturbed
    copper: int = 0  # the shared purse, in tenths of a silver piece
    serial: int = 100  # numbers copies made in play, above any that a scenario can write

    where: dict[str, str] = {}  # things that have moved
    inside: dict[str, list[str]] = {}  # holders whose contents have changed
    made: dict[str, Thing] = {}
    fading: list[str] = []  # temporary elements
    gifts: dict[str, int] = {}  # what powers have given for a time, with when each runs out
    burning: dict[str, int] = {}  # lit things, with the moves that they have left
    doused: bool = False  # the party chose the dark, so nobody lights a torch unasked
    fuel: dict[str, int] = {}  # the same for those put out part-way

    visited: dict[str, int] = {}
    searched: dict[str, int] = {}
    examined: set[str] = set()
    found: dict[str, bool] = {}  # things, ways, creatures and sites; traps are "trap:ID"
    opened: dict[str, bool] = {}
    locked: dict[str, bool] = {}
    seized: set[str] = set()  # locks that can only be forced
    roped: set[str] = set()  # ways that have a rope fixed along them
    empty: set[str] = set()  # vessels
    broken: set[str] = set()
    barred: set[str] = set()
    rubble: dict[str, int] = {}
    lock_difficulties: dict[str, int] = {}  # of locks that play has changed
    moved_traps: dict[str, str] = {}
    traps: dict[str, Literal["armed", "sprung", "disarmed"]] = {}
    rooms: dict[str, RoomChange] = {}
    slots: dict[str, str] = {}  # for each room that has switched places, whose place it has

    flags: dict[str, int] = {}
    fired: set[str] = set()
    goals: list[str] = []
    factions: dict[str, Attitude] = {}
    answers: dict[str, str] = {}  # the oracle's, by what was asked
    deeds: dict[str, int] = {}  # improvised deeds and other things that work once
    element_used: bool = False
    forced_pool: str = ""  # a writer can fix the next pool result, and the next d20
    forced_roll: int = 0
    lucky: bool = False  # a walkthrough's dice, which always favour the party
    invoked_at: int = 0  # the move at which the GM last invoked a trait
    newly_inspired: str = ""  # who may still pass it on
    referents: dict[str, list[str]] = {}  # what each pronoun means
    tally: Tally = field(default_factory=Tally)

    age: AgeState = field(default_factory=AgeState)
    journey: Journey = field(default_factory=Journey)
