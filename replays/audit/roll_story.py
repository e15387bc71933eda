"""One roll's whole story, told from the lines that the reader sees, so that it cannot leak."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from ...engine.combat.critical_reading import as_read
from ...engine.kernel.state import Record
from ...engine.kernel.words import effects_in_words
from ...events.combat import (
    AttackBegun,
    AttackResolved,
    AttackTotalled,
    CriticalBegun,
    CriticalResolved,
    DefenceSet,
    OffenceSet,
)
from ...events.decoys import UNSEEN_ROLLS
from ...events.dice import Dice
from ...events.errors import InputError
from ...events.event import Event
from ...events.rolls import RollRequested
from ...events.rulings import Revealed
from ..narrator.narrator import narrate
from ..narrator.phrases import capital, listed, quoted, sentence
from ..story import Entry, ShownSum
from .aftermath import since_then
from .findings import Finding
from .proof import evidence_of, proof_of
from .reading import LogSoFar, Seen, Trail
from .report import Audit

Standing = Literal["checked", "partly", "failed"]


class Section(Struct, frozen=True, omit_defaults=True):
    title: str
    lines: tuple[str, ...] = ()
    sums: tuple[ShownSum, ...] = ()


class RollStory(Struct, frozen=True, kw_only=True):
    roll: int
    title: str
    faces: tuple[int, ...]
    sections: tuple[Section, ...]
    evidence: tuple[tuple[str, str], ...]  # labelled hex, for those who would check by hand
    standing: Standing
    verdict: str
    attack_roll: int | None  # for a critical or a fumble, the attack that earned it
    secret: bool  # not everyone sees its dice
    sealed: tuple[int, ...]  # the events behind it that not everyone sees


def story_of(roll: int, done: Audit) -> RollStory:
    """The story of a roll in an audited log. Raises InputError if the log shows no such roll."""
    return stories_of([roll], done)[roll]


def stories_of(rolls: Iterable[int], done: Audit) -> dict[int, RollStory]:
    """The stories of many rolls, for one narration of the log. Raises InputError as `story_of`."""
    record = _reveals(done.reading)
    told: defaultdict[int, list[Entry]] = defaultdict(list)
    for entry in narrate(((n.seq, n.event) for n in done.reading.lines if n.event), record):
        for shown in entry.rolls if entry.kind != "dispute" else ():
            told[shown.roll].append(entry)
    return {roll: _story(roll, done, record, told[roll]) for roll in rolls}


def _story(roll: int, done: Audit, record: Record, told: Sequence[Entry]) -> RollStory:
    reading = done.reading
    trail = reading.rolls.get(roll)
    if trail is None or not (trail.request or trail.calls or trail.made):
        known = [n for n, each in reading.rolls.items() if each.request and n <= UNSEEN_ROLLS]
        hint = f"The newest is roll {known[-1]}." if known else "Nothing was rolled yet."
        raise InputError(f"There is no roll {roll} in this log. {hint}")
    entries = _entries(trail, told)
    findings = [finding for finding in done.findings if finding.roll == roll]
    attack_roll = _attack_behind(reading, trail)
    cause = (f"It follows from the attack of roll #{attack_roll}.",) if attack_roll else ()
    sections = (
        Section("Who and why", (_purpose(reading, trail), *cause)),
        Section("The dice", tuple(_dice(trail))),
        *(section for use in trail.uses for section in _outcome(reading, use, entries)),
        Section("Since then", tuple(since_then(reading, roll))),
        Section("The proof", tuple(proof_of(reading, trail, findings))),
    )
    standing, verdict = _verdict(findings, done.findings, trail)
    label = trail.request.event.label if trail.request else "a secret roll"
    made = trail.made
    is_open = made is None or record.all_revealed or made.seq in record.revealed
    return RollStory(
        roll=roll,
        title=f"Roll #{roll}: {label}",
        faces=made.event.faces if made else (),
        sections=tuple(section for section in sections if section.lines or section.sums),
        evidence=evidence_of(trail),
        standing=standing,
        verdict=verdict,
        attack_roll=attack_roll,
        secret=made is not None and made.event.audience is not None and not is_open,
        sealed=tuple(sorted({seq for entry in entries.values() for seq in entry.sealed})),
    )


def _reveals(reading: LogSoFar) -> Record:
    """A record that holds only what the GM has revealed, for the narrator."""
    reveals = [line.event for line in reading.lines if isinstance(line.event, Revealed)]
    return Record(
        revealed=frozenset(seq for reveal in reveals for seq in reveal.events),
        all_revealed=any(reveal.everything for reveal in reveals),
    )


def _entries(trail: Trail, told: Sequence[Entry]) -> dict[int, Entry]:
    """The narrator's line for each use of the roll. A damage roll is told in its attack's line."""
    found = {
        use.seq: next((entry for entry in told if entry.seq >= use.seq), None) for use in trail.uses
    }
    return {seq: entry for seq, entry in found.items() if entry}


def _purpose(reading: LogSoFar, trail: Trail) -> str:
    """The sentence that says who rolled, and for what."""
    if trail.request is None:
        return "Who rolled, and for what, is sealed."
    request: RollRequested = trail.request.event
    roller = reading.name(request.who) if request.who else "The GM"
    player = f" ({reading.seat_of(request.who)})" if request.who else ""
    several = len(request.tasks) > 1
    target = f", against {reading.name(request.target)}" if request.target else ""
    aim = f", one roll for {len(request.tasks)} targets" if several else target
    return f"{capital(roller)}{player} rolled {request.dice.label} for: {request.label}{aim}."


def _attack_behind(reading: LogSoFar, trail: Trail) -> int | None:
    """The roll of the attack that earned this critical or fumble, if the reader sees both."""
    if not trail.grants:
        return None
    seq, grant = trail.grants[-1]
    begun = reading.event(grant.tasks[0], CriticalBegun) if grant.tasks else None
    attack = reading.note(begun.attack, AttackResolved, seq) if begun and begun.attack else None
    return attack.roll if attack else None


def _dice(trail: Trail) -> Iterator[str]:
    if trail.made is None:
        yield "It was never made." if trail.given_up else "Its dice are sealed, or yet to come."
    elif trail.request is None or trail.value is None:
        yield f"They showed {listed(*map(str, trail.made.event.faces))}."
    else:
        yield _faces(trail.request.event.dice, trail.made.event.faces)


def _faces(dice: Dice, faces: Sequence[int]) -> str:
    first, *more = faces
    if not more:
        return f"The die showed {first}."
    if not dice.open_ended:
        return f"The dice showed {' + '.join(map(str, faces))} = {dice.value(faces)}."
    sign, how = (" - ", "subtracted") if dice.goes_down(first) else (" + ", "added")
    return (
        f"The die showed {first}, which is open-ended, so it was rolled again and {how}:"
        f" {sign.join(map(str, faces))} = {dice.value(faces)}."
    )


def _outcome(reading: LogSoFar, use: Seen[Event], entries: dict[int, Entry]) -> Iterator[Section]:
    if (entry := entries.get(use.seq)) is None:
        return
    undone = "" if reading.stands(use.seq) else " (undone)"
    result = [sentence(entry.headline), quoted(entry.quote)]
    if entry.effects:
        result.append(f"Effects: {listed(*entry.effects)}.")
    match use.event:
        case AttackResolved() as attack if _is_looked_up(reading, attack):
            seen = Seen(use.seq, attack)
            sums, table = _attack_sums(reading, seen, entry), _attack_cell(reading, seen)
        case CriticalResolved() as dealt:
            sums, table = (), _critical_entry(reading, dealt)
        case _:
            sums, table, result = entry.sums, (), [entry.text]
    yield Section(f"The numbers{undone}", sums=sums)
    yield Section(f"The table{undone}", tuple(table))
    yield Section(f"What came of it{undone}", tuple(filter(None, result)))


def _is_looked_up(reading: LogSoFar, attack: AttackResolved) -> bool:
    """Whether an attack's result comes from an attack table."""
    begun = reading.event(attack.task, AttackBegun)
    return begun is not None and bool(begun.table)


def _attack_sums(
    reading: LogSoFar, use: Seen[AttackResolved], entry: Entry
) -> tuple[ShownSum, ...]:
    """The narrator's sums, each side's under the name of whose it is."""
    attack = use.event
    attacker = reading.name(attack.who) if attack.who else "the hazard"
    owners = {"Offence": attacker, "Defence": reading.name(attack.target)}
    sums = [
        ShownSum(f"{sum.label} of {owners[sum.label]}", sum.value, sum.parts)
        for sum in entry.sums
        if sum.label in owners
    ]
    offence = reading.note(attack.task, OffenceSet, use.seq)
    if offence and offence.line.ob_parts:
        sums.insert(1, ShownSum("That OB, on the sheet", offence.line.ob, offence.line.ob_parts))
    return tuple(sums)


def _attack_cell(reading: LogSoFar, use: Seen[AttackResolved]) -> Iterator[str]:
    attack, task = use.event, use.event.task
    begun, value = reading.event(task, AttackBegun), reading.rolls[attack.roll].value
    defence = reading.note(task, DefenceSet, use.seq)
    totalled = reading.note(task, AttackTotalled, use.seq)
    table = f'the "{begun.table}" table' if begun else "the weapon's table"
    made = reading.rolls[attack.roll].made
    offence = reading.note(task, OffenceSet, use.seq)
    highest = (offence and offence.line.fumble) or (begun.weapon.fumble if begun else 0)
    if made and made.event.faces[0] <= highest and attack.result != "hit":
        yield f"A first die of {highest} or less is a fumble with this weapon."
    elif totalled is None:
        yield f"It was looked up on {table}. The total and the cell are sealed."
    else:
        cap = f", which counts as {totalled.capped}" if totalled.capped != totalled.total else ""
        yield f"The roll of {value}, plus offence, less defence, makes {totalled.total}{cap}."
        column = f", armour type {defence.at}" if defence else ""
        if totalled.row:
            yield f"On {table}, row {totalled.row}{column}, the cell reads {totalled.cell}."
        yield from (sentence(capital(note)) for note in totalled.notes)


def _critical_entry(reading: LogSoFar, dealt: CriticalResolved) -> Iterator[str]:
    if dealt.shift:
        yield f"The attacker moved the roll by {dealt.shift:+}."
    begun = reading.event(dealt.task, CriticalBegun)
    if begun and begun.modifier:
        why = "The casting's penalties" if begun.fumble else "The target's toughness"
        yield f"{why} moved the roll by {begun.modifier:+}."
    place = f'The "{begun.table}" table, column {begun.column}' if begun else "A sealed table"
    value = reading.rolls[dealt.roll].value
    if begun and value and (read := as_read(begun.reading, value)) != value:
        yield f"The blow has the roll read as {read}."
    yield f"{place}, row {dealt.row}."
    if dealt.worn is not None:
        yield f"The entry depends on gear, which was {'' if dealt.worn else 'not '}worn."
    if dealt.listed and effects_in_words(dealt.listed) != effects_in_words(dealt.effects):
        yield "Immunity, the game system or the GM changed the effects that the table lists."


def _verdict(
    own: Sequence[Finding], every: Sequence[Finding], trail: Trail
) -> tuple[Standing, str]:
    failures = (f for findings in (own, every) for f in findings if f.outcome == "failed")
    if failure := next(failures, None):
        what = "This roll" if failure in own else "The log"
        return "failed", f"{what} fails the audit at event {failure.seq}: {failure.message}"
    if trail.made is None:
        return "partly", "There are no dice to check."
    dice = "Dice entered by hand" if trail.made.event.source == "entered" else "Dice checked"
    kinds = {finding.kind for finding in own if finding.outcome == "unchecked"}
    if "sealed" in kinds:
        return "partly", f"{dice}, outcome sealed."
    if kinds:
        return "partly", f"{dice}. Its outcome can't be checked without its table or its rules."
    return ("checked", f"{dice}, outcome checked.") if trail.uses else ("partly", f"{dice}.")
