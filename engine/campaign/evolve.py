"""Folds events into the roster. It never validates: events carry their outcomes."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from ...events.campaign import events as e
from ...events.campaign.characters import Character
from .experience import needed_for
from .state import EMPTY, Amendment, Change, Member, Participant, Roster, RosterFight

_LONGEST_HISTORY = 40  # events, of one character


def evolve(roster: Roster, events: Iterable[e.RosterEvent]) -> Roster:
    """The roster after these events. It takes many at once, so that it is copied only once.

    After an undo it is folded again from the start, without the events that were taken back.
    """
    new = tuple(events)
    everything = roster.events + new
    if any(isinstance(event, e.ChangeUndone) for event in new):
        roster, new = EMPTY, everything
    undone, fold = undone_in(new), _Fold(roster)
    for seq, event in enumerate(new, start=roster.seq + 1):
        if seq not in undone:
            fold.take(seq, event)
    return Roster(everything, fold.options, fold.members, fold.fights, tuple(fold.changes))


def undone_in(events: Iterable[e.RosterEvent]) -> set[int]:
    """The seq of each event that an undo among `events` takes back."""
    undos = (event for event in events if isinstance(event, e.ChangeUndone))
    return {seq for undo in undos for seq in range(undo.first, undo.last + 1)}


def after_level(written: Character, event: e.LevelGained) -> Character:
    """The character at its new level, with its new skills, ranks, stats and figures."""
    if build := written.build:
        stats = build.stats | {gain.stat: gain.after for gain in event.stat_gains}
        potentials = build.potentials | {gain.stat: gain.potential for gain in event.stat_gains}
        build = replace(build, stats=stats, potentials=potentials)
        written = replace(written, build=replace(build, skills=(*build.skills, *event.learned)))
    changes = event.bought | {skill: -ranks for skill, ranks in event.lost.items()}
    sheet = replace(event.sheet or written.sheet, level=event.level)
    return replace(_with_ranks(written, changes), sheet=sheet)


def with_player(written: Character, player: str | None) -> Character:
    """The character in the hands of this player, or with None of the GM. Its side stays."""
    return replace(written, sheet=replace(written.sheet, player=player))


def _with_ranks(written: Character, changes: Mapping[str, int]) -> Character:
    if (build := written.build) is None:
        return written
    skills = tuple(replace(s, ranks=s.ranks + changes.get(s.name, 0)) for s in build.skills)
    return replace(written, build=replace(build, skills=skills))


class _Fold:
    """A roster's parts while events are being folded into them."""

    def __init__(self, roster: Roster) -> None:
        self.seq, self.options, self.changes = roster.seq, roster.options, list(roster.changes)
        self.members, self.fights = dict(roster.members), dict(roster.fights)

    def take(self, seq: int, event: e.RosterEvent) -> None:
        self.seq = seq
        if (character := getattr(event, "character", None)) is not None:
            self._add_to_history(character, event)
        match event:
            case e.OptionsSet():
                self.options = event.options
            case e.ChangeMade():
                self.changes.append(Change(seq - event.events, seq))
            case e.ChangeUndone():
                pass  # `evolve` has left its events out
            case e.CharacterAdded() | e.CharacterChanged() | e.PlayerRenamed():
                self._take_sheet(event)
            case e.RetirementSet():
                self._set_member(event.character, retired=event.retired)
            case e.Entered() | e.Withdrawn() | e.Returned() | e.FightReopened():
                self._take_participation(event)
            case e.Rested() | e.Healed():
                self._set_member(event.character, condition=event.condition, last_activity=seq)
            case e.Trained() | e.LevelGained() | e.ImprovementRolled() | e.Awarded():
                self._take_growth(self.members[event.character], event)
            case _:
                self._take_ledger(event)

    def _take_sheet(self, event: e.CharacterAdded | e.CharacterChanged | e.PlayerRenamed) -> None:
        match event:
            case e.CharacterAdded(written=written, experience=experience):
                self.members[self.seq] = Member(
                    id=self.seq,
                    written=written,
                    revision=self.seq,
                    experience=experience,
                    experience_follows_level=experience == needed_for(written.sheet.level),
                )
            case e.CharacterChanged():
                self._revise(event.character, written=event.written, experience=event.experience)
            case e.PlayerRenamed():
                for member in [m for m in self.members.values() if m.player == event.player]:
                    self._revise(member.id, written=with_player(member.written, event.to))

    def _take_participation(
        self, event: e.Entered | e.Withdrawn | e.Returned | e.FightReopened
    ) -> None:
        if isinstance(event, e.Entered) and event.fight not in self.fights:
            self.fights[event.fight] = RosterFight(id=event.fight, name=event.name)
        participants = dict(self.fights[event.fight].participants)
        match event:
            case e.Entered(character=id):
                participants[id] = Participant(event.who, self.members[id])
                self._set_member(id, fight=event.fight, last_activity=self.seq)
            case e.Withdrawn(character=id):
                participant = participants.pop(id)
                self._take_back_return(participant, event.fight)
                self._set_member(id, fight=None, last_activity=participant.before.last_activity)
            case e.Returned(character=id):
                self._take_back_return(participants[id], event.fight)
                participants[id] = replace(
                    participants[id], returned=self.seq, recalled=event.early, recalled_at=event.at
                )
                used = self.members[id].used.union(event.used)
                self._set_member(id, fight=None, condition=event.condition, used=used)
            case e.FightReopened():
                for id, participant in participants.items():
                    if not participant.recalled:
                        self._take_back_return(participant, event.fight)
                        self._add_to_history(id, event)
                        participants[id] = replace(participant, returned=None)
                self._set_fight(event.fight, drawn=None)
        self._set_fight(event.fight, participants=participants)

    def _take_back_return(self, participant: Participant, fight: int) -> None:
        """Puts one who has come back in the fight again, with the figures from before it."""
        if participant.returned is not None:
            before = participant.before
            self._set_member(before.id, fight=fight, condition=before.condition, used=before.used)

    def _take_growth(
        self, member: Member, event: e.Trained | e.LevelGained | e.ImprovementRolled | e.Awarded
    ) -> None:
        match event:
            case e.Trained():
                self._set_member(member.id, trained=member.trained.union(event.skills))
            case e.Awarded():
                self._revise(member.id, experience=max(0, member.experience + event.points))
            case e.LevelGained():
                self._revise(
                    member.id,
                    written=after_level(member.written, event),
                    points_left=event.points_left,
                    used=frozenset[str](),
                    trained=frozenset[str](),
                    last_activity=self.seq,
                )
            case e.ImprovementRolled(skill=skill):
                self._revise(
                    member.id,
                    written=_with_ranks(member.written, {skill: int(event.gained)}),
                    used=member.used - {skill},
                    trained=member.trained - {skill},
                )

    def _take_ledger(self, event: e.RosterEvent) -> None:
        match event:
            case e.LedgerDrawn(fight=fight):
                self._set_fight(fight, drawn=event.lines)
            case e.LineAmended():
                self._amend(self.fights[event.fight], event)
            case e.AwardAdded(fight=fight):
                self._set_fight(fight, awards=(*self.fights[fight].awards, event.line))
            case e.LedgerConfirmed():
                self._confirm(self.fights[event.fight], event.points)
            case e.LedgerUnsealed(fight=fight):
                self._set_fight(fight, unsealed=True)
                for id in self.fights[fight].participants:
                    sealed = self.members[id].sealed.items()
                    self._set_member(id, sealed={each: n for each, n in sealed if each != fight})
            case _:
                raise AssertionError(f"{type(event).__name__} has no fold")

    def _amend(self, fought: RosterFight, event: e.LineAmended) -> None:
        """Notes the GM's points for a line, or forgets them if they are the line's own."""
        line = next(line for line in fought.lines if line.id == event.line)
        amendments = {k: v for k, v in fought.amendments.items() if k not in (line.deed, line.id)}
        if event.points != line.points:
            amendments[line.deed or line.id] = Amendment(line, event.points)
        self._set_fight(fought.id, amendments=amendments)

    def _confirm(self, fought: RosterFight, points: dict[int, int]) -> None:
        self._set_fight(fought.id, confirmed=True)
        secret = Counter[int]()
        for line in fought.lines:
            if line.secrecy != "none" and not fought.unsealed:
                secret[line.character] += fought.points_of(line)
        for id, earned in points.items():
            member = self.members[id]
            sealed = member.sealed | {fought.id: secret[id]} if id in secret else member.sealed
            self._revise(id, experience=max(0, member.experience + earned), sealed=sealed)

    def _revise(self, id: int, **changes: object) -> None:
        """Changes a character's sheet or experience, which makes an open editor's copy stale."""
        old = self.members[id]
        member = replace(old, revision=self.seq, **changes)
        if old.player and old.player != member.player:
            member = replace(member, former_players=old.former_players | {old.player})
        if member.experience != needed_for(member.written.sheet.level):
            member = replace(member, experience_follows_level=False)
        self.members[id] = member

    def _add_to_history(self, id: int, event: e.RosterEvent) -> None:
        self._set_member(id, history=(*self.members[id].history, event)[-_LONGEST_HISTORY:])

    def _set_member(self, id: int, **changes: object) -> None:
        self.members[id] = replace(self.members[id], **changes)

    def _set_fight(self, id: int, **changes: object) -> None:
        self.fights[id] = replace(self.fights[id], **changes)
