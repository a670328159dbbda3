"""A game in progress: a line goes in, a saved turn comes out."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import DecodeError, structs

from solo.dice.stream import Stream
from solo.errors import InputError
from solo.gm import describing, step, words
from solo.gm.age import prepare
from solo.gm.choices import choices
from solo.growth.ageing import age as aged
from solo.language.commands import commands
from solo.language.declarations import Declaration
from solo.language.declining import after_no
from solo.language.lexicon import number as as_number
from solo.language.plain import Plain
from solo.language.reading import read
from solo.language.retrying import retried
from solo.language.words import name_words
from solo.model.actions import Action
from solo.model.beings import Character
from solo.model.events import Absent, Event, Question, Refusal, Unclear
from solo.model.scenario import Scenario
from solo.narration.prose import narrate
from solo.play import declaring, program, telling
from solo.play.saves import DAMAGED, Entry, Moment, Save, SaveError
from solo.play.table import DROPPED, Table, Unanswered
from solo.play.timeline import Kept, Timeline, Trail, snapshot_of
from solo.play.turns import Status, Turn
from solo.rules.game import Game
from solo.rules.world import World, world_of

_WRITING = {"note", "save", "journal", "sheet"}
_MISPLACED = {"again": "nothing_to_repeat", "undo": "alone_on_a_line", "reroll": "alone_on_a_line"}


class Session(Timeline):
    """Use `begin` or `resume`. With `strict`, a bug in a turn is raised after the turn is taken back."""

    game: Game
    opening: Turn

    def __init__(self, worlds: dict[int, World], save: Save | None, source: str, strict: bool) -> None:
        super().__init__(worlds, save, source)
        self.strict = strict
        self.question: Question | None = None
        self.table = Table()
        self.on_command: Callable[[Session, str], bool] | None = None
        """Offered each line first, to emit events for those that it takes. The writer's commands come in here."""
        self._notes: list[Entry] = []
        self._choices: list[str] | None = None
        self._written = self._written_before = 0  # notes and files, by the line in hand and by its earlier playings

    @classmethod
    def begin(
        cls,
        scenario: Scenario,
        seed: int,
        age: int | None = None,
        party: Sequence[Character] = (),
        save: Path | None = None,
        source: str = "",
        own_dice: bool = False,
        strict: bool = False,
    ) -> "Session":
        session = cls({}, None, source, strict)
        world = world_of(scenario).aged_into(aged(scenario, seed, age).scenario)
        session.game = step.begin(world, seed, Absent(), party)
        session.game.player, session.table.own_dice = session.table, own_dice
        session.save = Save(save, new=True) if save else None
        try:
            session.opening = session._commit(None, "done", Moment(1), session.game.events)
        except SaveError:
            session.close()
            assert save
            save.unlink()
            raise
        return session

    @classmethod
    def resume(cls, path: Path, strict: bool = False) -> "Session":
        save = Save(path)
        try:
            contents = save.read()
            worlds = {epoch: World(scenario) for epoch, scenario in contents.scenarios.items()}
            session = cls(worlds, save, contents.summary.source, strict)
            session.history, session.journal = [*contents.moments], contents.journal
            session._rewind()
        except (DecodeError, KeyError) as error:
            save.close()
            raise SaveError(f"{path} {DAMAGED}.") from error
        except SaveError:
            save.close()
            raise
        prepare(session.game)
        session.opening = session._reminder()
        return session

    def choices(self) -> list[str]:
        """Commands that would be accepted now."""
        if self._choices is None:
            game, question = self.game, self.question
            self._choices = self._answers_to(question) if question else commands(game, choices(game))
        return self._choices

    def _answers_to(self, question: Question) -> list[str]:
        """A locked door is among the doors that may be meant, but is no choice."""
        if question.kind != "open" or not question.read:
            return list(question.options)
        earlier, number = self.history[-1][0].answers, len(self.table.asked)
        replies = {option: earlier | {number: question.read(option) or DROPPED} for option in question.options}
        return [*self._accepted(replies, {*program.COMMANDS, *_MISPLACED})] or ["no"]

    def note(self, text: str) -> None:
        """Add the player's own words to the journal, with the turn in hand."""
        self._notes.append(Entry(0, self.game.state.seconds, "note", text))

    def revise(self, scenario: Scenario) -> None:
        """Carry on in an edited scenario, which must already be aged."""
        self._adopt(self.game.state.epoch, World(scenario))
        self._rewind()

    def checkpoint(self) -> None:
        """Keep a change that was made to the state from outside any turn."""
        self._amend(self.history[-1][0], self.game)
        self.game.forget()
        self._choices = None

    def submit(self, line: str) -> Turn:
        """Play a line and save it. Whatever goes wrong, the game is left as it was before the line."""
        if not line.isascii():  # a terminal gives lone surrogates for bytes that are not UTF-8
            line = line.encode(errors="replace").decode()
        history = self.history  # which is replaced, and never changed in place
        self.game.events = []
        try:
            return self._take(line)
        except Exception as error:
            self.history = history
            self._notes.clear()
            self._rewind()
            if self.strict and not isinstance(error, InputError):
                raise
            return self._apology(line, error)

    def _apology(self, line: str, error: Exception) -> Turn:
        if isinstance(error, SaveError):
            fault: Refusal | Unclear = Refusal("unsaved", reason=str(error))
        elif isinstance(error, InputError):
            fault = Unclear("bad_input", reason=f"{str(error).rstrip('.')}.")
        else:
            fault = Refusal("fault", reason=repr(error))
        return Turn(line, fault.event["type"], narrate([fault.event], Stream(0)), [fault.event])

    def _take(self, line: str) -> Turn:
        moment, question = self.history[-1][0], self.question
        before = self.on_command and snapshot_of(self.game)  # not the one kept, whose sets may be in another order
        if self.on_command and self.on_command(self, line):
            self.game.forget()  # a writer's command changes the state by hand
            changed = snapshot_of(self.game) != before and not (question or self._unsaved)  # an edit is no turn
            return self._commit(line, "done", Moment(moment.number + 1) if changed else moment, self.game.events)
        if question and question.read and (answer := question.read(line)) is not None:
            return self._answer(line, answer)
        declarations = read(self.game, line)
        verb = declarations[0].verb if declarations else ""
        if verb == "undo":
            counts = map(as_number, name_words(declarations[0].rest))
            return self._undo(line, next((count for count in counts if count is not None), 1))
        if question and not _are_for_the_program(declarations):
            if question.kind == "die":
                return self._commit(line, "asks", moment, [])
            if question.kind == "reroll" and words.includes(line, ("use it", "spend it")) and not line.split()[3:]:
                verb = "no" if declarations[0].negated else "reroll"
            if question.kind == "confirm" and line.strip(" .").lower() == "n":
                verb = "no"  # it is the match of "y", and to walk north by mistake could cost a life
            said_no, instead = (True, None) if verb == "no" and not declarations[1:] else after_no(self.game, line)
            if question.kind != "open" and (verb in ("yes", "reroll") or (said_no and instead is None)):
                agreed = line if question.kind == "reroll" else "yes"
                return self._answer(line, "no" if said_no else agreed)
            return self._ignore_question(line, instead)
        if verb == "reroll":
            return self._reroll(line)
        return self._begin_line(line, declarations, [])

    def _begin_line(self, line: str, declarations: list[Declaration], earlier: list[Event]) -> Turn:
        last, played = self.history[-1][0], line
        if last.again and (retry := retried(self.game, line, last.again)):
            played, declarations = retry, read(self.game, retry)
        elif declarations and declarations[0].verb == "again" and last.again:
            played, declarations = last.again, read(self.game, last.again)
        self.game.events, self._written_before = [], 0
        if _are_for_the_program(declarations):
            status = declaring.play(self.game, declarations, self._program)
            return self._commit(line, status, last, earlier + self.game.events, story=False)
        moment = Moment(last.number + 1, played, again=played)
        status = self._run(moment, declarations)
        plain = declarations and type(declarations[0]) is Plain and not (earlier or self.table.own_dice)
        kept = self._trail_to(moment, len(self.game.events)) if plain else None
        if status not in ("done", "asks"):
            understood = status == "refused" and declarations[0].verb not in ("again", "yes", "no")
            moment = structs.replace(last, again=played) if understood else last
        return self._commit(line, status, moment, earlier + self.game.events, kept=kept)

    def _run(self, moment: Moment, declarations: list[Declaration]) -> Status:
        self.table.sit_down(moment.answers, self.game.events)
        self.question, self._written, self._written_before = None, 0, moment.written
        for index in range(1, len(declarations)):
            if declarations[index].verb == "again":
                declarations[index] = declarations[index - 1]
        try:
            if not declarations:
                self.game.events.append(Unclear("silence").event)
                return "unclear"
            status = declaring.play(self.game, declarations, self._program)
        except Unanswered as pause:
            self.question, status = pause.question, "asks"
        moment.waiting = status == "asks"
        if self._written > moment.written:
            moment.written = self._written
        return status

    def _program(self, declaration: Declaration) -> bool:
        if declaration.verb in ("yes", "no"):
            return False  # with nothing asked by the GM, it may be for a writer's trigger or for whoever is here
        if declaration.verb in _MISPLACED:
            raise Refusal(_MISPLACED[declaration.verb], verb=declaration.verb)
        if declaration.verb in _WRITING:
            self._written += 1
            if self._written <= self._written_before:
                return True
        if run := program.COMMANDS.get(declaration.verb):
            run(self, declaration.rest)
            self.game.changes += 1
        return run is not None

    def _replay(self, answers: dict[int, str]) -> tuple[Moment, Status, list[Event]]:
        """Play the latest line again with these answers. Its events start after the last of them was asked for."""
        moment = structs.replace(self.history[-1][0], answers=answers)
        self._restore(-2)
        self.table.own_dice = self.history[-2][0].own_dice
        status = self._run(moment, read(self.game, moment.line))
        return moment, status, self.table.news()

    def _answer(self, line: str, answer: str) -> Turn:
        moment, status, events = self._replay(self.history[-1][0].answers | {len(self.table.asked): answer})
        return self._commit(line, status, moment, events)

    def _ignore_question(self, line: str, instead: str | None) -> Turn:
        """Decline whatever was asked, and then play what the player has said `instead`."""
        events: list[Event] = []
        while self.question and self.question.kind != "die":
            declined = DROPPED if self.question.kind == "open" else "no"
            moment, _, more = self._replay(self.history[-1][0].answers | {len(self.table.asked): declined})
            events += [event for event in more if event["type"] != "declined"]
            self._amend(moment, self.game)
        if self.question or instead is None:
            return self._commit(line, "asks" if self.question else "done", moment, events or [{"type": "declined"}])
        self._commit(None, "done", moment, [])
        return structs.replace(self._begin_line(instead, read(self.game, instead), events), input=line)

    def _reroll(self, line: str) -> Turn:
        """Take up one of the rerolls that the last line allowed in passing: the latest, or the one that is named."""
        moment = self.history[-1][0]
        if moment.line and len(self.history) > 1:
            self._replay(moment.answers)
            chances = [
                (
                    words.mentions(line, question.event["purpose"]) + words.mentions(line, question.event["who"].name),
                    number,
                )
                for number, question in enumerate(self.table.asked, 1)
                if question.kind in ("aside", "reroll") and moment.answers.get(number, "no") == "no"
            ]
            if chances:
                number = max(chances)[1]
                before = {earlier: answer for earlier, answer in moment.answers.items() if earlier < number}
                moment, status, events = self._replay(before | {number: line})
                return self._commit(line, status, moment, events)
            self._restore(-1)
        return self._commit(line, "refused", moment, [Refusal("nothing_to_reroll").event])

    def _undo(self, line: str, turns: int) -> Turn:
        if len(self.history) < 2:
            return self._commit(line, "refused", self.history[-1][0], [Refusal("nothing_to_undo").event])
        kept = max(1, len(self.history) - turns)
        undone, self.history = self.history[kept:], self.history[:kept]
        self._rewind()
        events: list[Event] = []
        self.game.events = events
        for moment, _ in reversed(undone):
            self.game.emit("took_back", line=moment.line or "that")
        self.game.emit("room", name=self.game.room.name)
        if self.game.state.fight and not self.question:
            describing.battlefield(self.game)
        turn = self._commit(line, "done", self.history[-1][0], events, story=False, kept=self.history[-1][1])
        self._forget_undone_entries()
        return turn

    def _restore(self, at: int) -> None:
        self.game = self._game_at(at, self.table, like=getattr(self, "game", None))
        self.question = self._choices = None

    def _rewind(self) -> None:
        """Make the game what the latest moment says, finding again the question that it may be stopped at."""
        moment, question = self.history[-1][0], None
        if moment.waiting:
            self._replay(moment.answers)
            question = self.question
        if moment.waiting and not question:  # a newer release, or an edit, no longer asks it
            self.history = self.history[:-1]
        self._restore(-1)
        self.question, self.table.own_dice = question, self.history[-1][0].own_dice

    def _reminder(self) -> Turn:
        """Where things stand, told from a copy so that resuming changes nothing."""
        game = self._game_at(-1, Absent())
        game.emit("began", title=game.world.scenario.title)
        step.step(game, Action("look"))
        if game.state.ending:
            game.emit("ended", how=game.state.ending, room=game.state.room)
        events = game.events + ([self.question.event] if self.question else [])
        return Turn(None, "asks" if self.question else "done", narrate(events, game.state.prose), events)

    def _commit(
        self,
        line: str | None,
        status: Status,
        moment: Moment,
        events: list[Event],
        story: bool = True,
        kept: Kept | None = None,
    ) -> Turn:
        """Tell a turn and keep it. One that is no part of the `story` leaves `why` and the journal alone."""
        if self.question:
            events, status = [*events, self.question.event], "asks"
        lines = telling.tell(self.game, events, moment.number, with_tip=story and not self.question)
        why, entries = telling.record(moment.number, self.game.state.seconds, line, lines) if story else ([], [])
        entries = self._notes + (entries if status != "refused" else [])
        why = why or (self.history[-1][0].why if self.history else [])
        kept = kept or snapshot_of(self.game)
        if self.question or isinstance(kept, Trail) or not self.history or self.history[-1][1] != kept:
            self._choices = None
        self._keep(self.game, structs.replace(moment, own_dice=self.table.own_dice, why=why), kept, entries)
        self._notes = []
        return Turn(line, status, lines, events)


def _are_for_the_program(declarations: list[Declaration]) -> bool:
    return bool(declarations) and all(each.verb in program.COMMANDS for each in declarations)
