"""What a line says, before anything in it is matched to the world."""

from msgspec import Struct

from solo.model.actions import Manner

UNCLEAR = ""

Words = tuple[str, ...]


class Phrase(Struct, frozen=True, omit_defaults=True):
    """A preposition, the things named after it, or both: "with the rope and the hook"."""

    link: str = ""
    names: tuple[Words, ...] = ()
    excepted: tuple[Words, ...] = ()


class Declaration(Struct, frozen=True, omit_defaults=True):
    verb: str  # the action, or UNCLEAR for words with no verb, which may yet name an exit or answer a question
    text: str  # the clause as typed
    word: str = ""  # the player's own verb, in its base form
    phrases: tuple[Phrase, ...] = ()
    rest: str = ""  # what follows the verb, as typed
    deed: str = ""  # the clause from its verb on, as typed
    speech: str = ""  # what was in quotation marks
    purpose: str = ""  # "to see what is under it", "because it ticks"
    preface: str = ""  # "if it moves", or whoever is addressed
    actor: str = ""  # the party member who is to do it
    manner: Manner = ""
    negated: bool = False
    misspelt: str = ""  # the verb as typed, if it was corrected
    framed: str = ""  # the action that its verb suggests, if the drift of the sentence has overruled that
    strange: bool = False  # the verb is not in the lexicon


class Vocabulary(Struct, frozen=True):
    """The words that a scene adds to the language."""

    members: tuple[str, ...] = ()
    names: tuple[str, ...] = ()  # of whatever is in view
    verbs: tuple[str, ...] = ()  # a scenario's own
    powers: tuple[str, ...] = ()  # spells and exploits
    creatures: tuple[str, ...] = ()  # which of the names are of living things
