"""The player's side of the table, for a game played a line at a time.

A deed that needs an answer is stopped where it stands. When the answer comes, the line is played again from
the state before it, with the answers so far. The engine is deterministic, so it arrives at the same place,
and no rule has to know how to pause.
"""

from solo.model.events import Event, Question

DROPPED = "\0"  # the answer to an open question that the player ignored


class Unanswered(Exception):
    def __init__(self, question: Question, number: int) -> None:
        self.question, self.number = question, number


class Dropped(Exception):
    """The player did not answer an open question, so the deed that asked it is off."""


class Table:
    """Gives the answers already made, by the number of the question within the line."""

    def __init__(self) -> None:
        self.own_dice = False
        self.window = (78, 40)  # the columns and rows that a map may fill
        self.sit_down({}, [])

    def sit_down(self, answers: dict[int, str], events: list[Event]) -> None:
        self.answers, self.events = answers, events
        self.asked: list[Question] = []
        self.told: dict[int, int] = {}  # how many events came before each question

    def news(self) -> list[Event]:
        """The events since the last of its answers was asked for. Those before have been told."""
        return self.events[self.told.get(max(self.answers, default=0), 0) :]

    def answer(self, question: Question) -> str:
        self.asked.append(question)
        self.told[len(self.asked)] = len(self.events)
        answer = self.answers.get(len(self.asked))
        if answer == DROPPED:
            raise Dropped
        if answer is None and question.kind != "aside":
            raise Unanswered(question, len(self.asked))
        return answer or "no"
