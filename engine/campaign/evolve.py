"""Folds events into the roster. It never validates: events carry their outcomes."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from ...events.campaign import events as e
from ...events.campaign.characters import Character
from .state import Member, Outing, Roster, Tie

_LATELY = 40


def evolve(roster: Roster, events: Iterable[e.RosterEvent]) -> Roster:
    """Takes many at once, so that the roster is copied once however long its past."""
    fold = _Fold(roster)
    for event in events:
        fold.take(event)
    return Roster(fold.seq, fold.options, fold.members, fold.outings)


def with_ranks(written: Character, changes: Mapping[str, int]) -> Character:
    if (build := written.build) is None:
        return written
    skills = tuple(replace(s, ranks=s.ranks + changes.get(s.name, 0)) for s in build.skills)
    return replace(written, build=replace(build, skills=skills))


def after_level(written: Character, event: e.LevelGained) -> Character:
    changes = event.bought | {skill: -ranks for skill, ranks in event.lost.items()}
    return replace(with_ranks(written, changes), sheet=replace(written.sheet, level=event.level))


class _Fold:
    def __init__(self, roster: Roster) -> None:
        self.seq, self.options = roster.seq, roster.options
        self.members, self.outings = dict(roster.members), dict(roster.outings)

    def take(self, event: e.RosterEvent) -> None:
        self.seq += 1
        if (character := getattr(event, "character", None)) is not None:
            self._member(character, lately=(*self.members[character].lately, event)[-_LATELY:])
        match event:
            case e.OptionsSet():
                self.options = event.options
            case e.CharacterAdded(written=written, experience=experience):
                self.members[self.seq] = Member(
                    id=self.seq, written=written, revision=self.seq, experience=experience
                )
            case e.CharacterChanged():
                self._revise(event.character, written=event.written, experience=event.experience)
            case e.RetirementSet():
                self._member(event.character, retired=event.retired)
            case e.Entered() | e.Withdrawn() | e.Returned() | e.FightReopened():
                self._take_tie(event)
            case e.Rested() | e.Healed():
                self._member(event.character, condition=event.condition, moved=self.seq)
            case e.Trained() | e.LevelGained() | e.ImprovementRolled() | e.Awarded():
                self._take_growth(self.members[event.character], event)
            case _:
                self._take_ledger(event)

    def _take_tie(self, event: e.Entered | e.Withdrawn | e.Returned | e.FightReopened) -> None:
        if isinstance(event, e.Entered) and event.fight not in self.outings:
            self.outings[event.fight] = Outing(fight=event.fight, name=event.name)
        ties = dict(self.outings[event.fight].ties)
        match event:
            case e.Entered(character=id):
                ties[id] = Tie(event.who, self.members[id].used)
                self._member(id, fight=event.fight, moved=self.seq)
            case e.Withdrawn(character=id):
                del ties[id]
                self._member(id, fight=None)
            case e.Returned(character=id):
                ties[id] = replace(ties[id], returned=self.seq, early=event.early)
                used = self.members[id].used.union(event.used)
                self._member(id, fight=None, condition=event.condition, used=used)
            case e.FightReopened():
                for id, tie in ties.items():
                    if not tie.early:
                        ties[id] = replace(tie, returned=None)
                        self._member(id, fight=event.fight, used=tie.used_before)
                self._outing(event.fight, drawn=None)
        self._outing(event.fight, ties=ties)

    def _take_growth(
        self, member: Member, event: e.Trained | e.LevelGained | e.ImprovementRolled | e.Awarded
    ) -> None:
        match event:
            case e.Trained():
                self._member(member.id, trained=member.trained.union(event.skills))
            case e.Awarded():
                self._revise(member.id, experience=max(0, member.experience + event.points))
            case e.LevelGained():
                self._revise(
                    member.id,
                    written=after_level(member.written, event),
                    points_left=event.points_left,
                    used=frozenset[str](),
                    trained=frozenset[str](),
                    moved=self.seq,
                )
            case e.ImprovementRolled(skill=skill):
                self._revise(
                    member.id,
                    written=with_ranks(member.written, {skill: int(event.gained)}),
                    used=member.used - {skill},
                    trained=member.trained - {skill},
                )

    def _take_ledger(self, event: e.RosterEvent) -> None:
        match event:
            case e.LedgerDrawn(fight=fight):
                self._outing(fight, drawn=event.lines)
            case e.LineAmended(fight=fight):
                amended = self.outings[fight].amended | {event.line: event.points}
                self._outing(fight, amended=amended)
            case e.AwardAdded(fight=fight):
                self._outing(fight, awards=(*self.outings[fight].awards, event.line))
            case e.LedgerConfirmed():
                self._confirm(self.outings[event.fight], event.points)
            case e.LedgerUnsealed(fight=fight):
                self._outing(fight, unsealed=True)
                for id in self.outings[fight].ties:
                    sealed = dict(self.members[id].sealed)
                    sealed.pop(fight, None)
                    self._member(id, sealed=sealed)
            case _:
                raise AssertionError(f"{type(event).__name__} has no fold")

    def _confirm(self, outing: Outing, points: dict[int, int]) -> None:
        self._outing(outing.fight, confirmed=True)
        secret = Counter[int]()
        for line in outing.lines:
            if line.secrecy != "none" and not outing.unsealed:
                secret[line.character] += outing.points_of(line)
        for id, earned in points.items():
            member = self.members[id]
            sealed = member.sealed | {outing.fight: secret[id]} if id in secret else member.sealed
            self._revise(id, experience=max(0, member.experience + earned), sealed=sealed)

    def _revise(self, id: int, **changes: object) -> None:
        self._member(id, revision=self.seq, **changes)

    def _member(self, id: int, **changes: object) -> None:
        self.members[id] = replace(self.members[id], **changes)

    def _outing(self, fight: int, **changes: object) -> None:
        self.outings[fight] = replace(self.outings[fight], **changes)
