"""However the server is stopped in an orderly way, the campaign file alone has everything."""

import os
import pty
import select
import signal
import subprocess
import sys
import threading

import pytest

from critlog.bridge.cli.stopping import StopRequests
from critlog.events.log import Log
from critlog.events.storage import beside
from support.server import CRITLOG, KUKIAV, TIMEOUT, Server, SocketClient

CTRL_C_EVENT, CTRL_CLOSE_EVENT = 0, 2
# Makes its standard input its own terminal, and then becomes the command that follows.
IN_A_TERMINAL = """import os, signal, sys
signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests themselves may run under nohup
os.login_tty(0)
os.execv(sys.argv[1], sys.argv[1:])"""


def last_note_in_the_file_alone(db):
    assert not beside(db, "wal").exists()
    with Log.read_only(db.rename(db.with_name("moved.db"))) as log:
        return [event.text for event in log.events(1) if hasattr(event, "text")][-1]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_in_order(db, number):
    with Server(db, "--encounter", KUKIAV) as server:
        server.connect("GM").act("add_note", text="Last words")
        server.process.send_signal(number)
        assert server.process.wait(TIMEOUT) == 0
    assert last_note_in_the_file_alone(db) == "Last words"


def test_closing_its_terminal_stops_it_in_order(db):
    window, terminal = pty.openpty()
    serve = [*CRITLOG, "serve", db, "--encounter", KUKIAV, "--port", "0"]
    process = subprocess.Popen([sys.executable, "-c", IN_A_TERMINAL, *serve], stdin=terminal)
    try:
        shown = b""
        while b"Ctrl+C" not in shown:
            assert select.select([window], [], [], TIMEOUT)[0], shown
            shown += os.read(window, 4096)
        link = next(word for word in shown.decode().split() if "#token=" in word)
        url, token = link.replace("http", "ws", 1).split("#token=")
        gm = SocketClient(url, token).hello()
        gm.act("add_note", text="Last words")
        os.close(window)
        process.wait(TIMEOUT)
        gm.close()
    finally:
        process.kill()
        process.wait()
        os.close(terminal)
    assert last_note_in_the_file_alone(db) == "Last words"


def test_under_nohup_it_outlives_its_terminal(db):
    with Server(db, program=("nohup", *CRITLOG), stdin=subprocess.DEVNULL) as server:
        server.process.send_signal(signal.SIGHUP)
        assert server.connect("GM").ask("reach")["only_here"]


def test_windows_is_kept_waiting_at_a_closed_console_until_all_is_saved():
    """This calls the handler as Windows would. It does not run on Windows."""
    requests, asked, order = StopRequests(), threading.Event(), []
    handle = requests.console_handler(asked.set)
    windows = threading.Thread(target=lambda: order.append(handle(CTRL_CLOSE_EVENT)))
    windows.start()
    assert asked.wait(TIMEOUT)
    windows.join(0.05)
    order.append("saved")
    requests.close()
    windows.join(TIMEOUT)
    assert order == ["saved", True]


def test_on_windows_a_second_ctrl_c_is_left_to_python():
    handle = StopRequests().console_handler(lambda: None)
    assert [handle(CTRL_C_EVENT), handle(CTRL_C_EVENT)] == [True, False]
