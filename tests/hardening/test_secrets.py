"""The same lines, typed with and without what the party has yet to find, get the same answers."""

from itertools import product

import pytest
from playing import Play

PLAIN = """
[rooms.hall]
light = "bright"
entrance = true
text = "A hall with a table and a tapestry."
exits.north = "den"
{hall}
[rooms.den]
light = "bright"
exits.east = "far"
[rooms.far]
{far}
[things.chest]
in = "hall"
locked = 12
[creatures.mag]
in = "den"
name = "Mag"
pronoun = "she"
topics.flour = "None left."
{rest}
"""
SECRETS = {
    "hall": 'exits.west = { to = "vault", door = "sliding panel", secret = true }',
    "far": 'name = "Crystal Grotto"\ntext = "A waterfall."\ndetails.waterfall = "Wet."',
    "rest": """topics.smuggling = { say = "Hush.", when = "visited vault" }
[rooms.vault]
[things]
doll = { in = "hall", hidden = true, on = { do = "cuddle", success = "Aw." } }
flute = { in = "chest", value = 50, on = { do = "toot", success = "Toot." } }
locket = { in = "mag", hidden = true }
mallet = { in = "vault" }
[creatures]
ogre = { in = "vault", kind = "ogre", name = "Grumbold" }
goblin = { in = "hall", kind = "goblin", attitude = "neutral", hidden = true }
[traps]
needle = { on = "flute", hidden = 1, clue = "The flute has a pinhole." }
blade = { on = "hall.west", hidden = 1, clue = "The panel is scratched." }
""",
}
NAMES = "doll flute mallet locket Grumbold goblin panel vault grotto waterfall needle blade smuggling flutte"
LINES = [
    "{}", "take the {}", "x {}", "go to the {}", "open the {}", "attack the {}", "talk to {}", "where is the {}?",
    "search for the {}", "ask Mag about the {}", "do we have the {}?", "how far is the {}?", "cuddle the {}",
    "toot the {}", "give the {} to Mag", "use the {}", "follow the {}", "cast light on the {}", "climb the {}",
    "what do I know about the {}?", "throw a torch at the {}", "disarm the {}",
]  # fmt: skip


@pytest.mark.parametrize("form", LINES)
def test_naming_what_is_hidden_tells_nothing_of_it(form):
    plays = [Play(PLAIN.format_map(parts)) for parts in (dict.fromkeys(SECRETS, ""), SECRETS)]
    for name, step in product(NAMES.split(), ("north", "south")):
        without, among = ((play(step, form.format(name)).text, play.session.choices()) for play in plays)
        assert without == among
