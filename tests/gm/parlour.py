"""A scene with a little of everything that a player might ask about, say or try."""

PARLOUR = """
intro = "The Duke has lost his crown. You are to fetch it from the Old Mill."
[rooms.yard]
name = "Yard"
text = "The mill stands over a well. A puddle of water lies by a stone trough. Small footprints cross the mud."
details."rug, carpet" = "Left out to air."
details."trough" = "Cut from one block."
light = "bright"
entrance = true
exits.north = { to = "parlour", door = "oak door" }
[rooms.parlour]
name = "Parlour"
text = "Mushrooms grow on the sofa."
light = "bright"
exits.north = "loft"
[rooms.loft]
name = "Loft"
text = "A chain hangs over a pit."
light = "bright"
exits.north = { to = "store", when = "bridged", otherwise = "The bridge is up." }
[rooms.store]
[flags]
bridged = false
[things.anvil]
in = "yard"
text = "It is pitted with rust."
fixed = true
on = { do = "test", with = "magnet", repeat = true, success = "It clings." }
[things.magnet]
in = "party"
slots = 0
[things.skeleton]
in = "loft"
scenery = true
[things.crown]
in = "store"
value = 50
[creatures.mag]
in = "parlour"
kind = "commoner"
name = "Old Mag"
pronoun = "she"
attitude = "neutral"
wants = "a quiet life"
topics.flour = "The miller ran off with the baker."
topics.debts = { say = "I owe them all.", secret = true }
[goals.crown]
text = "Fetch the crown."
when = "carrying crown"
"""


def hows(play):
    """The last turn's events, each as its type and its `how`."""
    return [(event["type"], event.get("how")) for event in play.turn.events]
