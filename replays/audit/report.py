"""A whole audit, and its report."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import attrgetter

from msgspec import Struct

from ...engine import EDITION
from ...events.decoys import UNSEEN_ROLLS
from ...events.fight import FightStarted, TablePinned
from ...events.log import Log
from ...events.rolls import Source
from ...events.rulings import Revealed
from ...events.seats import Seat
from ...tables.library import Library
from .auditor import Auditor
from .fairness import Die, Luck, luck_of
from .findings import Finding, failed, noted, unchecked
from .holding import hold_to
from .lines import Evidence, from_log
from .pins import Pins
from .reading import LogSoFar
from .receipts import Receipt
from .redo.rerun import Rerun

HEADINGS = {
    "chain": "The chain is broken",
    "roster": "The roster's chain is broken",
    "rewritten": "History is not as a receipt has it",
    "dice": "Dice that don't follow from their call",
    "witness_rule": "The witness rule is broken",
    "nonce_swapped": "A nonce was swapped",
    "false_absence": "A witness was logged as away after the host had heard from it",
    "missing": "Missing from the log",
    "roll_use": "Rolls dropped, swapped or doubled",
    "sum": "Sums that don't add up",
    "outcome": "Outcomes that don't follow from the dice",
    "table": "Tables swapped",
    "rules": "Events that the rules don't give",
    "unwitnessed": "Rolls with no witness",
    "entered": "Rolls entered by hand",
    "never_shown": "Rolls asked for and never shown",
    "shown_privately": "Rolls shown in private",
    "shown_late": "Rolls shown more than a minute later",
    "timed_out": "Witnesses said to be silent",
    "abandoned": "Calls abandoned",
    "nonce_unused": "Nonces sent, but not used",
    "elsewhere": "Witnessed, but not by this receipt's device",
    "passed_over": "A witness was passed over",
    "often_interrupted": "A witness is interrupted again and again",
    "dropped_dice": "The dice that were dropped are not like fair dice",
    "restored": "The GM went back to a backup",
    "undo": "Undos",
    "undone": "Rolls undone",
    "rerolled": "Rolls made anew",
    "override": "Overrides",
    "dispute": "Disputes and rulings",
    "forked": "Forked from another fight",
    "open": "Rolls still open",
    "rules_fixed": "Ruled otherwise than today",
    "sealed": "Sealed outcomes",
    "sealed_roll": "Secret rolls",
    "sealed_causes": "Modifiers against the sheets",
    "changed_by_rules": "Blows that a rule changed",
    "no_plugin": "Plug-ins not loaded",
    "cut_short": "A command cut short",
    "no_table": "Tables not at hand",
    "newer_rules": "Ruled by a newer critlog",
    "no_receipt": "A rewrite with every hash mended",
}
_NOT_REDONE = ("rules_fixed", "newer_rules", "no_plugin", "cut_short")


class Audit(Struct, frozen=True):
    reading: LogSoFar
    findings: list[Finding]  # in the order of the log


class Report(Struct, frozen=True, kw_only=True):
    ok: bool
    verdict: str  # the whole report in a sentence or two
    complete: bool  # False if events were passed over for their edition, a plug-in or a cut
    first_bad: int | None
    fight: str
    events: int
    sealed: int
    head: str
    rolls: dict[Source, int]
    failed: list[Finding]
    noted: list[Finding]
    unchecked: list[Finding]
    headings: dict[str, str]  # for each kind of finding above
    luck: tuple[Luck, ...]


def audit(evidence: Evidence, library: Library, receipts: Sequence[Receipt] = ()) -> Audit:
    """Audits a fight. `library` supplies the pinned tables that the evidence lacks, by digest."""
    pins = Pins(evidence.tables, library, evidence.whole)
    auditor, rerun = Auditor(pins), _rerun_for(evidence, pins)
    reading = auditor.reading
    reading.is_redone = rerun is not None
    findings = [] if evidence.lines else [failed("chain", 1, "The fight has no events.")]
    for line in evidence.lines:
        in_place = line.seq == reading.seq and not auditor.derailed
        again = [*rerun.check(reading, line.event)] if rerun and in_place else []
        found = auditor.add(line)
        findings += found if any(f.outcome == "failed" for f in found) else found + again
    if not reading.is_redone:
        words = "That each modifier follows from the sheets takes every event and table to check."
        findings.append(unchecked("sealed_causes", 1, words))
    findings += [*_loose_ends(reading), *hold_to(receipts, reading)]
    return Audit(reading, sorted(findings, key=attrgetter("seq")))


def report_on(done: Audit, more_dice: Sequence[Die] = ()) -> Report:
    """An audit's report.

    `more_dice` are those of other fights, to test together with this one's.
    """
    reading, findings = done.reading, done.findings
    failures = [finding for finding in findings if finding.outcome == "failed"]
    made = (
        trail.made.event for trail in reading.rolls.values() if trail.made and not trail.is_decoy
    )
    return Report(
        ok=not (failures or _is_newer(reading)),
        verdict=_verdict(reading, findings, failures),
        complete=not any(finding.kind in _NOT_REDONE for finding in findings),
        first_bad=failures[0].seq if failures else None,
        fight=reading.start.name if reading.start else "",
        events=len(reading.lines),
        sealed=reading.sealed,
        head=reading.head.hex(),
        rolls=dict(Counter(roll.source for roll in made)),
        failed=failures,
        noted=[finding for finding in findings if finding.outcome == "noted"],
        unchecked=[finding for finding in findings if finding.outcome == "unchecked"],
        headings={f.kind: HEADINGS.get(f.kind, f.kind) for f in findings},
        luck=luck_of([*dice_of(reading, reading.forked_at if more_dice else 0), *more_dice]),
    )


def _is_newer(reading: LogSoFar) -> bool:
    return reading.start is not None and reading.start.edition > EDITION


def _verdict(reading: LogSoFar, findings: list[Finding], failures: list[Finding]) -> str:
    kinds = Counter(finding.kind for finding in findings)
    if _is_newer(reading):
        return "NOT CHECKED: the log says that a newer critlog played it. Update critlog."
    if failures:
        return f"FAILED. The first bad event is {failures[0].seq}: {failures[0].message}"
    if kinds["rules_fixed"]:
        return (
            "PARTLY CHECKED: the chain and the dice are right, but today's rules do not give"
            f" {kinds['rules_fixed']} of its outcomes. The log says that an older critlog played"
            " it. Doubt that of a fight that was played with this one."
        )
    if kinds["no_plugin"]:
        return "PARTLY CHECKED: nothing is wrong so far, but the rest takes the fight's plug-ins."
    if kinds["cut_short"]:
        return "PARTLY CHECKED: nothing is wrong so far, but the log ends amid a command."
    return "PASSED: nothing that could be checked is wrong."


def dice_of(reading: LogSoFar, after: int = 0) -> Iterator[Die]:
    """Every die once, undone or not, before any modifier."""
    for trail in reading.rolls.values():
        if trail.request and trail.made and trail.made.seq > after and not trail.is_decoy:
            seat, made = reading.seat_of(trail.request.event.who), trail.made.event
            faces = (face for face in made.faces if 1 <= face <= made.sides <= 256)
            yield from (Die(seat, made.sides, made.source == "entered", face) for face in faces)


def dice_of_other_fights(log: Log, fight: int, seat: Seat) -> Iterator[Die]:
    """The dice of the other fights that a seat sees. A fork's copies count in its original."""
    for other in log.fights_seen_by(seat):
        if other.id != fight:
            reading = LogSoFar(Pins({}, Library()))
            for line in from_log(log, other.id, log.seat_in(other.id, seat)).lines:
                reading.add(line)
            yield from dice_of(reading, after=reading.forked_at)


def _rerun_for(evidence: Evidence, pins: Pins) -> Rerun | None:
    events = [line.event for line in evidence.lines]
    tables = [pins.find(event) for event in events if isinstance(event, TablePinned)]
    # Once all is revealed, only the GM's notes stay sealed, and no rule reads those.
    has_notes_apart = any(isinstance(e, FightStarted) and e.edition > 1 for e in events[:1])
    is_revealed = any(isinstance(e, Revealed) and e.everything for e in events)
    if None in events and not (has_notes_apart and is_revealed):
        return None
    return Rerun(events, Library(table for table in tables if table))


def _loose_ends(reading: LogSoFar) -> Iterator[Finding]:
    """A finding for each roll whose call is still open at the end of the log."""
    for roll, trail in reading.rolls.items():
        if (call := trail.open_call) and reading.last_sealed > call.seq:
            what = "a decoy, or a hidden one's initiative" if roll > UNSEEN_ROLLS else "secret"
            words = f"Roll #{roll} is {what}: its call is on the record, its dice are sealed."
            yield unchecked("sealed_roll", call.seq, words, roll)
        elif call:
            yield noted("open", call.seq, f"Roll #{roll} is called, but not yet made.", roll)
        elif (
            trail.made
            and not (trail.uses or trail.is_decoy)
            and reading.last_sealed > trail.made.seq
        ):
            words = f"Roll #{roll}: dice checked, outcome sealed."
            yield unchecked("sealed", trail.made.seq, words, roll)
