"""The audit of a campaign's dice logs, and the story of one of their rolls."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from operator import attrgetter

from msgspec.structs import replace

from ...events.errors import InputError
from ...events.log import Log
from ...events.seats import GM, Seat
from ...events.world_dice import DiceLogOpened, chain_of, decode_world_event, log_of
from ...tables.library import Library
from ..world_dice import WorldRoll, export_dice_logs
from .aftermath import since_then
from .auditor import Auditor
from .fairness import luck_of
from .findings import Finding, failed, noted, unchecked
from .holding import hold_to
from .lines import ChainLine, line_from
from .pins import Pins
from .proof import evidence_of, proof_of
from .receipts import Receipt
from .report import HEADINGS, Audit, Report, dice_of
from .roll_story import RollStory, Section, Standing

HELD_TOO_LONG = 60
"""The seconds between a roll and its message, past which the roller may have saved it up."""

DiceLogs = dict[int, list[ChainLine]]
"""The lines of dice logs, by the number of each."""
Audits = dict[int, Audit]


def read_dice_logs(log: Log, numbers: Iterable[int], seat: Seat) -> DiceLogs:
    """What the seat's export would hold. The GM's is read raw, so that damage shows as it is."""
    if seat != GM:
        return {
            n: [line_from(raw, decode_world_event) for raw in export_dice_logs(log, [n], seat)]
            for n in numbers
        }
    return {
        number: [
            ChainLine.opened(seq, hash or b"", blind or b"", body or b"", decode_world_event)
            for seq, hash, blind, body in log.read_raw(chain_of(number))
        ]
        for number in numbers
    }


def dice_logs_in(lines: Sequence[ChainLine]) -> DiceLogs:
    """The dice logs among an export's lines, or nothing if it is a fight's export."""
    logs: DiceLogs = {}
    current: list[ChainLine] | None = None
    for line in map(_as_of_a_dice_log, lines):
        if isinstance(line.event, DiceLogOpened):
            current = logs.setdefault(line.event.log, [])
        if current is None:
            break
        current.append(line)
    return logs


def audit_dice_logs(logs: DiceLogs, receipts: Sequence[Receipt] = ()) -> Audits:
    """Audits each log. One that lies between two others, or that a receipt names, must be there."""
    named = {-receipt.fight for receipt in receipts if -receipt.fight > min(logs, default=0)}
    gaps = {number + 1 for number in logs if number < max(logs)}
    audits: Audits = {}
    for number in sorted({*logs, *named, *gaps}):
        auditor, lines = Auditor(Pins({}, Library())), logs.get(number, [])
        findings = [finding for line in lines for finding in auditor.add(line)]
        findings += _continues(number, lines, logs.get(number - 1))
        findings += hold_to([r for r in receipts if r.fight == chain_of(number)], auditor.reading)
        audits[number] = Audit(auditor.reading, findings)
    _note_what_was_not_shown(audits)
    return audits


def world_report(audits: Audits) -> Report:
    """One report on all these logs. A finding's `seq` counts the events of its own log."""
    findings = [
        replace(finding, message=f"Dice log {number}: {finding.message}")
        if len(audits) > 1 and (finding.roll is None or finding.outcome == "failed")
        else finding
        for number, done in audits.items()
        for finding in sorted(done.findings, key=attrgetter("seq"))
    ]
    failures = [finding for finding in findings if finding.outcome == "failed"]
    readings = [done.reading for done in audits.values()]
    rolls = [roll for reading in readings for roll in reading.dice_log.rolls.values()]
    span = f", rolls {rolls[0].asked.roll} to {rolls[-1].asked.roll}" if rolls else ""
    return Report(
        ok=not failures,
        verdict=f"FAILED. The first bad event is {failures[0].seq}: {failures[0].message}"
        if failures
        else "PASSED: nothing that could be checked is wrong.",
        complete=True,
        first_bad=failures[0].seq if failures else None,
        fight=f"The dice of the Foundry world{span}",
        events=sum(len(reading.lines) for reading in readings),
        sealed=sum(reading.sealed for reading in readings),
        head=readings[-1].head.hex() if readings else "",
        rolls=dict(Counter(roll.made.source for roll in rolls if roll.made)),
        failed=failures,
        noted=[finding for finding in findings if finding.outcome == "noted"],
        unchecked=[finding for finding in findings if finding.outcome == "unchecked"],
        headings={finding.kind: HEADINGS[finding.kind] for finding in findings},
        luck=luck_of(die for reading in readings for die in dice_of(reading)),
    )


def world_story(number: int, audits: Audits) -> RollStory:
    """The story of one roll. Raises InputError if these logs have no such roll."""
    done = audits.get(log_of(number))
    if done is None or (roll := done.reading.dice_log.rolls.get(number)) is None:
        raise InputError(f"There is no roll {number} among these dice of the Foundry world.")
    reading, trail = done.reading, done.reading.rolls[number]
    faces = roll.made.faces if roll.made else ()
    own = [f for f in done.findings if f.roll == number and f.kind != "never_shown"]
    sections = (
        Section("Who and why", (_purpose(roll), _where_shown(roll))),
        Section("The dice", (f"They showed {', '.join(map(str, faces))}.",) if faces else ()),
        Section("Since then", tuple(since_then(reading, number))),
        Section("The proof", tuple(proof_of(reading, trail, own))),
    )
    standing, verdict = _verdict(roll, done.findings)
    return RollStory(
        roll=number,
        title=f"Roll #{number}: {roll.request.label if roll.request else 'a sealed roll'}",
        faces=faces,
        sections=tuple(section for section in sections if section.lines),
        evidence=evidence_of(trail),
        standing=standing,
        verdict=verdict,
        attack_roll=None,
        secret=bool(faces) and not reading.dice_log.opened.issuperset(roll.sealed),
        sealed=(),
    )


def _as_of_a_dice_log(line: ChainLine) -> ChainLine:
    """The line with its body read as an event of a dice log, and not of a fight."""
    if line.body is None:
        return line
    return ChainLine.opened(line.seq, line.hash, line.blind, line.body, decode_world_event)


def _continues(
    number: int, lines: list[ChainLine], previous: list[ChainLine] | None
) -> Iterator[Finding]:
    """The failure, if a log is not the one that follows `previous`, where that is at hand."""
    opened = lines[0].event if lines else None
    if not isinstance(opened, DiceLogOpened) or opened.log != number:
        yield failed("chain", 1, "The dice log is missing, or lacks its beginning.")
    elif previous is not None:
        vouched = (opened.previous_seq, opened.previous_hash)
        if all((line.seq, line.hash.hex()) != vouched for line in previous):
            yield failed("chain", 1, "The dice log before it is not the one that it continues.")


def _note_what_was_not_shown(audits: Audits) -> None:
    """Adds the findings that are counted by user. A user who took a new name counts under that."""
    rolls = [roll for done in audits.values() for roll in done.reading.dice_log.rolls.values()]
    names = {roll.asked.user: roll.asked.seat for roll in rolls}
    totals = Counter(names[roll.asked.user] for roll in rolls)
    for done in audits.values():
        for number, roll in done.reading.dice_log.rolls.items():
            seat, calls = names[roll.asked.user], done.reading.rolls[number].calls
            if calls and not roll.abandoned:
                done.findings.extend(_findings_on_showing(roll, calls[0].seq, seat, totals[seat]))


def _findings_on_showing(roll: WorldRoll, seq: int, seat: str, total: int) -> Iterator[Finding]:
    number, shown = roll.asked.roll, roll.shown
    which = f"Roll #{number}, one of {total} that {seat} asked for,"
    if shown is None:
        yield noted("never_shown", seq, f"{which} is in no chat message.", number, seat)
    elif shown.private:
        yield noted("shown_privately", seq, f"{which} is in a private message.", number, seat)
    elif (held := shown.at - roll.asked.at) > HELD_TOO_LONG:
        yield noted("shown_late", seq, f"{which} was shown {held} seconds later.", number, seat)
    if roll.made is None:
        words = f"Roll #{number}: its call is on the record, its dice are sealed."
        yield unchecked("sealed_roll", seq, words, number)


def _purpose(roll: WorldRoll) -> str:
    request = roll.request
    what = f"the {request.dice.label} in {request.label}" if request else "sealed dice"
    return f"{roll.asked.seat} asked for {what}{_when(roll.asked.at)}."


def _where_shown(roll: WorldRoll) -> str:
    if roll.shown is None:
        return "No chat message has shown it."
    kind = "private" if roll.shown.private else "public"
    return f"A {kind} chat message showed it{_when(roll.shown.at)}."


def _when(at: int) -> str:
    """Words for a time in the log, or none for one that no clock gives."""
    if not 0 < at < 2**34:
        return ""
    return f" on {datetime.fromtimestamp(at, UTC):%Y-%m-%d at %H:%M:%S} UTC"


def _verdict(roll: WorldRoll, findings: Sequence[Finding]) -> tuple[Standing, str]:
    if failure := next((f for f in findings if f.outcome == "failed"), None):
        return "failed", f"The log fails the audit at event {failure.seq}: {failure.message}"
    if roll.made is None:
        return "partly", "It was never made." if roll.abandoned else "Its dice are sealed."
    if roll.made.source == "house":
        return "partly", "Dice checked, but nobody witnessed them."
    return "checked", "Dice checked. What Foundry adds to them is not."
