"""Both witnesses behind one face, so that every scenario holds each to the same answers.

`tamper` stands for a dishonest host: it may change or swallow (None) a message from the witness.
"""

import json
import subprocess
from itertools import count
from pathlib import Path

import msgspec

from critlog.bridge.server.protocol import ServerMessage
from critlog.bridge.server.session import Session
from critlog.bridge.witness.client import WitnessClient
from critlog.replays.audit.receipts import parse_receipt
from support.table import PACK

_BROWSER = Path(__file__).parents[1] / "js" / "witness" / "browser-on-stdio.js"


class _Witness:
    """Is its own `Outlet`. Subclasses supply `_opened`, `_received` and `_state`."""

    def __init__(self):
        self.sent = []
        self.tamper = self.mislead = lambda message: message
        self._session = None

    def connect(self, core):
        """Also reconnects, keeping what it has in memory."""
        self._core, self._session = core, Session(core.campaign, self)
        self._send(self._opened())
        core.settle()
        return self

    def disconnect(self):
        session, self._session = self._session, None
        session.closed()
        self._core.settle()

    def send(self, frame):
        if self._session:
            self.hear(self.mislead(json.loads(frame)))

    def hear(self, message):
        self._send(self._received(message))

    def close(self):
        self._session = None

    @property
    def receipt(self):
        return parse_receipt(json.dumps(self._state()["receipt"]), "the receipt")

    @property
    def warned(self):
        return {warning.kind for warning in self.receipt.warnings}

    @property
    def elsewhere(self):
        return self._state()["elsewhere"]

    @property
    def lines(self):
        return self._state()["lines"]

    @property
    def nonces_sent(self):
        messages = (message for message in self.sent if message["type"] == "witness")
        return [(each["roll"], each["nonce"]) for m in messages for each in m["nonces"]]

    def _send(self, messages):
        for message in messages:
            self.sent.append(message)
            if (heard := self.tamper(message)) is not None:
                self._core.in_flight.append((self._session, json.dumps(heard).encode()))


class ProgramWitness(_Witness):
    """`critlog witness`, without its socket."""

    def __init__(self, token, folder):
        super().__init__()
        self.said = []
        self._client = WitnessClient(token, None, folder, PACK, self.said.append, self.said.append)

    def _opened(self):
        return [_plain(self._client.hello())]

    def _received(self, message):
        return [*map(_plain, self._client.receive(msgspec.convert(message, ServerMessage)))]

    def _state(self):
        watch, _ = [*self._client.watched.values()][-1]
        return _plain(
            {"receipt": watch.receipt, "elsewhere": watch.elsewhere, "lines": watch.lines}
        )


class PageWitness(_Witness):
    """A tab. Those of one `device` share their storage."""

    def __init__(self, token, device, browser):
        super().__init__()
        self._browser, self._tab = browser, next(browser.tabs)
        browser.do("load", tab=self._tab, device=str(device), token=token)

    def _opened(self):
        return self._browser.do("opened", tab=self._tab)["sent"]

    def _received(self, message):
        return self._browser.do("received", tab=self._tab, message=message)["sent"]

    def _state(self):
        return self._browser.do("state", tab=self._tab)["result"]


class NodeBrowser:
    def __enter__(self):
        self.tabs = count()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._node = subprocess.Popen(["node", "--no-warnings", _BROWSER], **pipes)
        return self

    def __exit__(self, *_):
        self._node.communicate()

    def do(self, action, **values):
        self._node.stdin.write(json.dumps({"action": action, **values}).encode() + b"\n")
        self._node.stdin.flush()
        return json.loads(self._node.stdout.readline())


def _plain(value):
    return json.loads(msgspec.json.encode(value))


def play_round(gm):
    """The GM takes the defaults for everyone, until the next round begins."""
    began = gm.view["round"]
    while gm.view["round"] == began and gm.view["state"] != "ended":
        prompts = [prompt for prompt in gm.view["prompts"].values() if not prompt.get("optional")]
        gm.act("answer", replies=[{"prompt": prompt["id"]} for prompt in prompts])
