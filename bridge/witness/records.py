"""The files that a witness keeps of one fight: its receipt, and its copy of the log."""

import json
from collections.abc import Mapping, Sequence
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

import msgspec

from ...events.storage import explained
from ...replays.audit.receipts import Receipt, blank_receipt, parse_receipt


class Records:
    """Any method raises InputError if the folder fails it."""

    def __init__(self, folder: Path, campaign: str, fight: int, seat: str) -> None:
        # The host chooses these names, so none of them goes into a path as it is.
        whose = sha256(json.dumps([campaign, seat]).encode()).hexdigest()[:12]
        self.receipt_path = folder / f"fight-{fight}-{whose}.receipt.json"
        self.export_path = folder / f"fight-{fight}-{whose}.jsonl"
        self._blank = blank_receipt(campaign, fight, seat)
        with explained(folder):
            folder.mkdir(parents=True, exist_ok=True)

    def load(self) -> Receipt:
        with explained(self.receipt_path):
            if not self.receipt_path.exists():
                return self._blank
            return parse_receipt(self.receipt_path.read_bytes(), self.receipt_path)

    def save(self, receipt: Receipt) -> None:
        with explained(self.receipt_path):
            draft = self.receipt_path.with_suffix(".draft")
            draft.write_bytes(msgspec.json.encode(receipt))
            draft.replace(self.receipt_path)

    def write_lines(self, lines: Sequence[Mapping[str, Any]], after: int) -> None:
        """Adds the lines that follow `after`. With 0, the file starts over."""
        with explained(self.export_path), self.export_path.open("ab" if after else "wb") as file:
            file.write(msgspec.json.Encoder().encode_lines(lines[after:]))

    def set_lines_aside(self) -> None:
        """Keeps the history that the host has gone back on."""
        names = (self.export_path.with_suffix(f".disowned-{n}.jsonl") for n in count(1))
        with explained(self.export_path):
            if self.export_path.exists():
                self.export_path.rename(next(name for name in names if not name.exists()))
