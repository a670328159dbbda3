"""The real interface, driven through a pseudo-terminal and read off an emulated screen."""

import os
import sys
import time

import pyte
import pytest

from solo.play import walkthrough
from solo.scenario.reading import shipped

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminals")

PATIENCE = 60


class Terminal:
    def __init__(self, *arguments, columns=80, **environment):
        self.screen = pyte.Screen(columns, 70)
        self._stream = pyte.ByteStream(self.screen)
        usual = {name: value for name, value in os.environ.items() if name != "COLUMNS"}
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "solo", *arguments],
            dimensions=(70, columns),
            env=usual | {"TERM": "xterm-256color"} | environment,
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def shows(self, *texts):
        """Waits for all of these to be on the screen."""
        deadline = time.monotonic() + PATIENCE
        while not all(text in self.text for text in texts):
            assert time.monotonic() < deadline, self.text
            try:
                self._stream.feed(self.child.read_nonblocking(65536, 0.1))
            except pexpect.TIMEOUT:
                continue
            except pexpect.EOF:
                pytest.fail(f"The game ended without showing {texts}:\n{self.text}")

    def type(self, keys, *texts):
        self.child.send(keys)
        self.shows(*texts)

    def leave(self, keys):
        self.child.send(keys)
        self.child.expect(pexpect.EOF, PATIENCE)
        self._stream.feed(self.child.before)
        return self.child.wait()

    def hang_up(self):
        """pexpect's own `close` gives a process only a tenth of a second to end."""
        self.child.ptyproc.fileobj.close()
        self.child.wait()


def test_a_game_is_played_to_victory(mill):
    terminal = Terminal("play", mill, "--seed", "1")
    terminal.shows("a [dry] millrace [/x] :skull:.", "The Dark  0:00  pool □□□□□□")
    terminal.type("go north\r", "Grinding Floor", "0:10  pool ■□□□□□  if loud: 11% danger")
    terminal.type("take bra\t", "> take brass bell")  # the hidden brandy is not a rival completion
    terminal.type("\rmap\r", "@ Grinding Floor", "? unexplored")
    terminal.type("\x1b[A\x1b[A\x1b[A", "\n> go north\n─")
    terminal.type("\x03south\r", "Victory.", "The expedition", "treasure worth 12 gold", "undo, journal or quit")
    assert terminal.leave("\x04") == 0
    assert "brandy" not in terminal.text and "pool □" not in terminal.text


def test_the_first_adventure_is_won_with_lucky_dice(mill):
    walk = walkthrough.load(shipped()["honest-pound"].with_name("honest-weight.walk"))
    terminal = Terminal("play", "honest-pound", "--age", "0", "--seed", "1", "--writer")
    terminal.shows("Wool Yard", "The Dark  0:00")
    terminal.type("".join(f"{line}\r" for line in ("@lucky", *(step.command for step in walk.steps if step.command))))
    terminal.shows("Nether Tare will eat", "Victory.", "This is one of 3.", "undo, journal or quit")
    assert terminal.leave("quit\r") == 0


@pytest.mark.parametrize("way_out", ["\x03", None])
def test_ctrl_c_and_a_closed_terminal_lose_nothing(mill, turns, way_out):
    terminal = Terminal("play", mill, "--seed", "1")
    terminal.type("north\r", "pool ■□")
    if way_out:
        assert terminal.leave(way_out) == 0 and "Saved." in terminal.text
    else:
        terminal.hang_up()
    assert turns("resume")[0]["state"]["room"] == "floor"


def test_a_narrow_colourless_window_shows_a_fight_and_follows_a_resize(mill):
    terminal = Terminal("play", mill, "--seed", "1", columns=60, NO_COLOR="1")
    terminal.type("north\reast\r", "Round 1", "Combat", "─" * 59)
    assert any("giant rat" in line and "x" in line and " ft" in line for line in terminal.screen.display)
    assert {cell.fg for row in terminal.screen.buffer.values() for cell in row.values()} == {"default"}
    terminal.screen.resize(70, 140)
    terminal.child.setwinsize(70, 140)
    terminal.shows("─" * 139)
    assert terminal.leave("quit\r") == 0


def test_plain_play_sends_a_terminal_nothing_but_text(mill, turns):
    turns("play", mill)
    child = pexpect.spawn(sys.executable, ["-m", "solo", "--plain"], timeout=PATIENCE)
    child.send("\nmap\nquit\n")
    shown = child.read()
    assert b"where you are" in shown and b"\x1b" not in shown


def test_keys_pressed_while_a_turn_is_being_played_do_not_litter_the_screen(mill):
    terminal = Terminal("play", mill, "--seed", "1")
    terminal.shows("The Dark  0:00")
    terminal.child.send("look\r" * 20)
    shown = b""
    while shown.count(b"Nettles") < 20:
        terminal.child.send("\x1b[C")
        shown += terminal.child.read_nonblocking(65536, PATIENCE)
    assert b"^[" not in shown
    assert terminal.leave("\x04") == 0
