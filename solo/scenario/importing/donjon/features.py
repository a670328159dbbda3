"""A room's or corridor's dressing: it joins the prose, and its subject can be examined or tried."""

import re

from solo import content
from solo.scenario.importing.donjon.treasure import entries_of
from solo.scenario.importing.summary import Summary
from solo.scenario.stocking.describing import add_detail, add_prose
from solo.scenario.stocking.draft import Draft
from solo.scenario.stocking.wording import bare, head, indefinite, sentence

_CLAUSES = r", and (?=[a-z])|(?<=\)), |, (?=[A-Z])"
_RULES = re.compile(r" ?\([^()]*\)")
_VERB = re.compile(
    r" (?:(?:lie|sit|stand|hang|cover|fill|line|flow|ascend|descend|fall|grow|rest|run|float|hover|block|lead)s?"
    r"|is|are|has|have|can|in the|on the)\b.*"
)


def add_features(draft: Draft, room: str, text: str, summary: Summary) -> None:
    for clause in entries_of(text, _CLAUSES):
        _add_feature(draft, room, clause)
        summary.converted["features"] += 1
        if _RULES.search(clause):
            draft.note(room, clause)
            summary.kept_as_text["rules for special terrain"] += 1


def _add_feature(draft: Draft, room: str, clause: str) -> None:
    sort = next(each for each in content.data("importing")["features"] if re.search(each["match"], clause, re.I))
    words = _RULES.sub("", clause) if '"' not in clause else clause
    subject = bare(_VERB.sub("", words)).lower()
    draft[room].update(sort.get("room", {}))
    if scrawl := re.search(r'"(.+)"', words):
        add_prose(draft, room, sentence(words.replace(scrawl[0], "a message")))
        thing = {"name": "scrawled message", "aka": ["writing", "scrawl"], "scenery": True, "writing": scrawl[1]}
        draft.add("things", thing | {"text": f"It says: {sentence(scrawl[1])}"}, room)
    elif "on" in sort and subject:
        # What it does is for the party to find out.
        add_prose(draft, room, f"You notice {re.sub('^A', 'a', _VERB.sub('', words))}.")
        draft.note(room, clause)
        draft.add(
            "things", {"name": subject, "text": sort["text"], "scenery": True, "on": draft.filled(sort["on"])}, room
        )
    else:
        add_prose(draft, room, sentence(words) if _VERB.search(words) else f"Here you find {_some(subject)}.")
        if "sense" in sort:
            draft[room][sort["sense"]] = sentence(words)
        if "item" in sort:
            draft.add("things", dict(sort["item"]), room)
        elif head(subject) not in ("someone", "room", "corridor"):
            add_detail(draft, room, [subject.replace(",", ""), head(subject), *subject.split()[-1:]], sort["text"])


def _some(terrain: str) -> str:
    """4e names its terrain with no article and no verb."""
    return terrain if head(terrain).endswith("s") else indefinite(terrain)
