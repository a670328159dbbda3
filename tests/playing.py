"""Plays typed lines in a scenario written inline."""

from hardening.promises import comparable

from solo.model.beings import Character
from solo.play.session import Session
from solo.scenario.reading import loads

ONE_ROOM = """
[rooms.hall]
name = "Hall"
light = "bright"
entrance = true
"""


def kept_state(session):
    """What the game would go back to."""
    return comparable(session.state_at(-1))


class Play:
    """`Play(toml)("take key", "north")` gives the last turn. The title and, unless `pool`, the pool are seen to."""

    def __init__(self, toml=ONE_ROOM, seed=1, party=(), pool=False, **options):
        scenario = loads(f'title = "Test"\npool = {str(pool).lower()}\n{toml}') if isinstance(toml, str) else toml
        party = [Character(first_class=each) if isinstance(each, str) else each for each in party]
        self.session = Session.begin(scenario, seed, party=party, strict=True, **options)
        self.turn = self.session.opening
        self.log = list(self.turn.events)

    def __call__(self, *lines):
        for line in lines:
            self.turn = self.session.submit(line)
            self.log += self.turn.events
        return self.turn

    @property
    def game(self):
        return self.session.game

    @property
    def state(self):
        return self.session.game.state

    def events(self, type, ever=False, **values):
        """The last turn's events of a type, or with `ever` the whole game's."""
        return [
            event
            for event in (self.log if ever else self.turn.events)
            if event["type"] == type and all(event.get(key) == value for key, value in values.items())
        ]

    def force(self, d20=0, pool=""):
        """Fix the next d20, or the next pool result."""
        self.state.forced_roll, self.state.forced_pool = d20, pool
        return self.keep()

    def keep(self):
        """Call this after changing the state by hand, so that a line which asks a question is replayed from it."""
        self.session.checkpoint()
        return self
