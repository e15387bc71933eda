"""Checks the roster's chain and its dice, and holds each fight to the hash in its ledger."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...events.campaign.codec import decode_roster_event
from ...events.campaign.events import LedgerDrawn, RosterEvent
from ...events.chain import GENESIS, digest, link
from ...events.codec import UNREADABLE
from ...events.log import ROSTER, Log
from ...tables.library import Library
from ..audit.findings import Finding, failed
from ..audit.pins import Pins
from ..audit.reading import LogSoFar
from ..audit.report import Audit, Report, report_on
from .dice import dice_faults


def audit_roster(log: Log) -> list[Finding]:
    """The first fault in the roster, if any. Its `seq` counts the roster's events."""
    for seq, fault in _faults(log):
        return [failed("roster", seq, f"Event {seq} of the roster {fault}.")]
    return []


def roster_report(log: Log, findings: list[Finding]) -> Report:
    """The audit's report for a campaign that has a roster and no fight yet."""
    events, head = log.head(ROSTER)
    report = report_on(Audit(LogSoFar(Pins({}, Library())), findings))
    return replace(report, fight="The roster", events=events, head=head.hex())


def _faults(log: Log) -> Iterator[tuple[int, str]]:
    head, events = GENESIS, list[RosterEvent]()
    for place, (seq, hash, blind, body) in enumerate(log.read_raw(ROSTER), start=1):
        head = link(head, digest(blind or b"", body or b""))
        if seq != place:
            yield place, "is missing"
        elif hash != head:
            yield seq, "has a hash that does not follow from it and the one before"
        try:
            event = decode_roster_event(body)
        except UNREADABLE:
            yield seq, "is none that this critlog knows"
            return
        events.append(event)
        if isinstance(event, LedgerDrawn):
            there = [found for _, found, _, _ in log.read_raw(event.fight, event.at - 1, event.at)]
            if [(found or b"").hex() for found in there] != [event.hash]:
                yield seq, f"holds a ledger from a fight {event.fight} that is no longer the same"
    yield from ((seq, "is not what its dice give") for seq in dice_faults(events))
