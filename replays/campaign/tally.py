"""Reads a fight for what earns experience, and for the skills that were used."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Self

from ...engine.campaign import experience
from ...engine.commands.gm.undoing import is_undone
from ...engine.kernel import audience
from ...engine.kernel.combatant import Combatant
from ...engine.kernel.evolve import evolve
from ...engine.kernel.hooks.characters import Practice
from ...engine.kernel.state import Fight
from ...engine.kernel.words import counted
from ...engine.registry import initial_state
from ...events import combat
from ...events.campaign.ledgers import LedgerLine, Secrecy
from ...events.event import Event
from ...events.seats import player

_DOWN = ("unconscious", "dying", "dead")


class ExperienceTally:
    """One reading of a fight: the `lines` of its ledger, and each combatant's `practice`."""

    def __init__(
        self,
        end: Fight,
        characters: Mapping[str, int],
        recalled_at: Mapping[str, int] | None = None,
    ) -> None:
        """`end` is the fight after all that will be read. The two mappings are by combatant.

        Nothing after event `recalled_at` earns a character anything.
        """
        self.practice: defaultdict[str, Practice] = defaultdict(Practice)
        self._end, self._characters, self._recalled_at = end, characters, recalled_at or {}
        self._deeds = Counter[str]()
        self._lines: dict[str, LedgerLine] = {}
        self._dealers: dict[int, str | None] = {}  # by wound
        self._last_harmed_by: dict[str, str | None] = {}
        self._fell_at: dict[str, int] = {}  # of those who are down
        self._fight = initial_state

    def read(self, events: Iterable[Event]) -> Self:
        """Counts the fight's next events, and returns this tally."""
        for event in events:
            self._event, self._seq = event, self._fight.seq + 1
            if not is_undone(self._end.record, self._seq):
                self._take(event)
            self._fight = evolve(self._fight, event)
        return self

    @property
    def lines(self) -> tuple[LedgerLine, ...]:
        """The ledger's lines, in the order of their events."""
        return tuple(sorted(self._lines.values(), key=lambda line: line.seq or 0))

    def _take(self, event: Event) -> None:
        match event:
            case combat.AttackResolved():
                if event.who and isinstance(begun := self._begun(event.task), combat.AttackBegun):
                    self.practice[event.who].attacks.add(begun.name)
                self._count_hits(event.who, event.target, event.hits)
            case combat.CriticalResolved():
                self._critical(event)
            case combat.Wounded(from_hits=False):
                self._count_wound(event.attacker, event.who, event.effects.hits)
            case combat.UpkeepDone():
                self._upkeep(event)
            case combat.StatusChanged():
                self._status(event)
            case combat.PowerChanged() if event.spell:
                self._spell(event)
            case combat.Checked(key="maneuver"):
                self._maneuver(event)
            case _:
                pass

    def _count_hits(self, by: str | None, to: str, hits: int, noun: str = "hit") -> None:
        if hits <= 0:
            return
        self.practice[to].hurt = True
        self._last_harmed_by[to] = by
        points, words = hits * experience.PER_HIT, counted(hits, noun)
        self._earn("taken", to, f"Took {words}{self._from_whom(by, to)}", points, other=by)
        if by and self._are_foes(by, to):
            self._earn("given", by, f"Dealt {words} to {self._name(to)}", points, other=to)

    def _count_wound(self, by: str | None, to: str, hits: int, noun: str = "hit") -> None:
        self._dealers[self._seq] = self._last_harmed_by[to] = by
        self._count_hits(by, to, hits, noun)

    def _critical(self, event: combat.CriticalResolved) -> None:
        begun = self._begun(event.task)
        assert isinstance(begun, combat.CriticalBegun)
        by, to = None if begun.fumble else event.who, event.target
        self._count_wound(by, to, event.effects.hits, "extra hit" if by else "hit")
        if begun.fumble or not (severity := experience.SEVERITIES.get(begun.severity)):
            return
        critical = f"{'an' if begun.severity in 'AE' else 'a'} {begun.severity} critical"
        points = experience.for_critical_taken(severity)
        what = f"Took {critical}{self._from_whom(by, to)}"
        self._earn("critical-taken", to, what, points, f"100 x severity {severity}", other=by)
        if by and self._are_foes(by, to):
            level = self._combatant(to).sheet.level
            self._earn(
                "critical-given",
                by,
                f"Dealt {critical} to {self._name(to)}",
                experience.for_critical_given(severity, level),
                f"5 x severity {severity} x level {level}",
                other=to,
                by_level=True,
            )

    def _upkeep(self, event: combat.UpkeepDone) -> None:
        """Counts a round's bleeding. Each wound has one line, which leads to its blow."""
        begun, to = self._begun(event.task), event.who
        assert isinstance(begun, combat.UpkeepBegun)
        running = (wound for wound in self._combatant(to).wounds if wound.id in begun.wounds)
        # The last of these is what it falls of, if it does.
        for wound in sorted(running, key=lambda wound: (wound.dies_in == 1, wound.bleed)):
            by = self._dealers.get(wound.id)
            if wound.bleed or wound.dies_in == 1:
                self._last_harmed_by[to] = by
            if wound.bleed:
                points = wound.bleed * experience.PER_HIT
                self._earn("bled", to, "Bled", points, other=by, seq=wound.id)
                if by and self._are_foes(by, to):
                    what = f"Made {self._name(to)} bleed"
                    self._earn("made-bleed", by, what, points, other=to, seq=wound.id)

    def _status(self, event: combat.StatusChanged) -> None:
        """Counts a kill: a foe who is down at the end, for whoever last harmed it as it fell."""
        fallen, by = event.who, self._last_harmed_by.get(event.who)
        if event.status not in _DOWN:
            self._lines.pop(f"{self._fell_at.pop(fallen, 0)}-kill", None)
        elif fallen not in self._fell_at:
            self._fell_at[fallen] = self._seq
            if by and self._are_foes(by, fallen):
                own, level = self._combatant(by).sheet.level, self._combatant(fallen).sheet.level
                points = experience.for_kill(own, level)
                what, working = f"Felled {self._name(fallen)}", f"level {own} against level {level}"
                self._earn("kill", by, what, points, working, other=fallen, by_level=True)

    def _spell(self, event: combat.PowerChanged) -> None:
        practice, caster = self.practice[event.who], self._combatant(event.who)
        practice.cast = True
        practice.attacks.add(event.spell)
        level = caster.sheet.level
        points = experience.for_spell(level, event.level)
        working = f"level {level} casts level {event.level}"
        self._earn("spell", event.who, f"Cast {event.spell}", points, working)

    def _maneuver(self, event: combat.Checked) -> None:
        self.practice[event.who].maneuvers.add(event.label.removesuffix("maneuver").strip())
        if event.passed and event.difficulty:
            what = f"Succeeded at a {event.label}"
            points = experience.MANEUVERS[event.difficulty]
            self._earn("maneuver", event.who, what, points, event.difficulty)

    def _earn(
        self,
        kind: str,
        who: str,
        what: str,
        points: int,
        working: str = "",
        *,
        other: str | None = None,
        by_level: bool = False,
        seq: int | None = None,
    ) -> None:
        """Adds points to the line of event `seq`, by default the one in hand.

        A line worth nothing stays, since its absence would tell of a foe's level too.
        """
        character = self._characters.get(who)
        if character is None or self._seq > self._recalled_at.get(who, self._seq):
            return
        seq = seq or self._seq
        earlier = self._lines.get(id := f"{seq}-{kind}")
        self._lines[id] = LedgerLine(
            id=id,
            character=character,
            what=what,
            points=points + (earlier.points if earlier else 0),
            working=working,
            seq=seq,
            secrecy=self._secrecy(who, other, by_level),
            deed=earlier.deed if earlier else self._next_deed(kind, character, other),
        )

    def _next_deed(self, kind: str, character: int, other: str | None) -> str:
        """A name for a new line without its seq: who did what to whom, and when in which round."""
        if kind == "kill":  # a foe is felled once, whenever that is
            return f"{character}/kill/{other}"
        source, round = type(self._event).__struct_config__.tag, self._fight.scene.moment.round
        self._deeds[deed := f"{character}/{kind}/{other}/{source}/{round}"] += 1
        return f"{deed}/{self._deeds[deed]}"

    def _secrecy(self, who: str, other: str | None, by_level: bool) -> Secrecy:
        """What the player of `who` may not know of a line that concerns the combatant `other`."""
        record, seat = self._end.record, player(self._combatant(who).sheet.player or "")
        foe = self._combatant(other) if other else None
        if not audience.sees(seat, self._event, self._seq, record):
            return "all"
        if foe and not audience.includes(audience.presence(record, foe), seat, record):
            return "all"
        if foe and by_level and not audience.includes(audience.numbers(record, foe), seat, record):
            return "points"
        return "none"

    def _from_whom(self, by: str | None, to: str) -> str:
        return f" from {self._name(by)}" if by and by != to else ""

    def _name(self, who: str) -> str:
        return self._end.record.shown.get(who, "an unseen foe")

    def _are_foes(self, one: str, other: str) -> bool:
        return self._combatant(one).sheet.side != self._combatant(other).sheet.side

    def _combatant(self, who: str) -> Combatant:
        return self._fight.scene.combatants[who]

    def _begun(self, task: int) -> Event:
        return next(each.begun for each in self._fight.scene.tasks if each.id == task)
