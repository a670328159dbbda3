"""The line editor, with the status bar beneath it. It vanishes on Enter, so the scrollback is only conversation."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager
from itertools import islice

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, has_focus
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import AnyContainer, BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.styles import Style
from prompt_toolkit.widgets import CompletionsToolbar, SearchToolbar

from solo.cli.completion import completions
from solo.cli.output import printable
from solo.cli.status_bar import fitted, status_items
from solo.play.session import Session

_FIRST_PAUSE, _PAUSE = 0.05, 0.001  # seconds: for the prompt to be drawn, and between chores for a key to be read
_STYLE = {
    "completion-toolbar": "bg:default fg:default",
    "completion-toolbar.arrow": "bg:default fg:default",
    "completion-toolbar.completion": "bg:default fg:default",
    "completion-toolbar.completion.current": "bg:default fg:default reverse",
}


class _InView(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        for text, replaced in completions(self._session, document.text_before_cursor):
            yield Completion(printable(text), -replaced, display=f"{printable(text)} ")


class Prompt:
    def __init__(self, session: Session, chores: Iterator[object]) -> None:
        """The `chores` are done one at a time, whenever the player is not typing."""
        # The bar sits under the cursor wherever that is, so there is no need to ask the terminal and await a reply.
        os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
        self._session, self._chores = session, chores
        earlier = [entry.text for entry in session.journal if entry.kind == "input"]
        self._buffer = Buffer(completer=_InView(session), history=InMemoryHistory(earlier), multiline=False)
        search = SearchToolbar(ignore_case=True, backward_search_prompt="earlier line: ")
        line = BufferControl(self._buffer, [BeforeInput([("bold", "> ")])], search_buffer_control=search.control)
        rows: list[AnyContainer] = [
            Window(line, wrap_lines=True, dont_extend_height=True),
            search,
            CompletionsToolbar(),
            Window(FormattedTextControl(self._bar), dont_extend_height=True),
        ]
        self._app: Application[str] = Application(
            Layout(HSplit(rows)), Style.from_dict(_STYLE), key_bindings=self._keys(), erase_when_done=True,
            include_default_pygments_style=False,
        )  # fmt: skip

    def keeping_keys(self) -> AbstractContextManager[None]:
        """Between prompts too, keys wait unseen. Otherwise the terminal would echo them into the turn being drawn."""
        return self._app.input.raw_mode()

    def ask(self) -> str:
        """Raises EOFError when the player leaves."""
        self._status = status_items(self._session.game)
        self._buffer.reset()
        return self._app.run(pre_run=lambda: self._idle(_FIRST_PAUSE))

    def _idle(self, seconds: float) -> None:
        asyncio.get_running_loop().call_later(seconds, self._do_a_chore)

    def _do_a_chore(self) -> None:
        if not self._app.is_done and list(islice(self._chores, 1)):
            self._idle(_PAUSE)

    def _bar(self) -> StyleAndTextTuples:
        width = self._app.output.get_size().columns
        bar = [(style, printable(text)) for style, text in fitted(*self._status, width)]
        return [("ansibrightblack", "─" * (width - 1) + "\n"), *bar]

    def _keys(self) -> KeyBindings:
        keys, buffer = KeyBindings(), self._buffer

        @keys.add("enter", filter=has_focus(buffer))
        def submit(event: KeyPressEvent) -> None:
            buffer.append_to_history()
            event.app.exit(result=buffer.text)

        @keys.add("c-c", filter=has_focus(buffer))
        @keys.add("c-d", filter=has_focus(buffer) & Condition(lambda: not buffer.text))
        def clear_or_leave(event: KeyPressEvent) -> None:
            if buffer.text:
                buffer.reset()
            else:
                event.app.exit(exception=EOFError)

        @keys.add("c-z")
        def suspend(event: KeyPressEvent) -> None:
            event.app.suspend_to_background()

        return keys
