"""Who is in the fight: joining it, and coming into view."""

from msgspec.structs import replace

from ...events.commands import StartFight
from ...events.errors import InputError, did_you_mean
from ...events.event import EVERYONE, GM_ONLY
from ...events.fight import (
    Appeared,
    FightStarted,
    HazardPrepared,
    Joined,
    NotesSet,
    NumbersShown,
    SheetChanged,
)
from ...events.limits import MOST_COMBATANTS
from ...events.systems import Sheet
from ...events.weapons import Weapon
from .. import EDITION
from ..kernel import audience
from ..kernel.combatant import Combatant
from ..kernel.play import Play
from ..kernel.state import Record
from .carrying import carry_in
from .decoys import pad

_UNMASKING = ("name", "alias", "group", "description")


def find(play: Play, who: str | None) -> Combatant:
    """The combatant with this id or name. For the GM only: its error names them all."""
    combatants = play.scene.combatants

    def ids_by_name() -> dict[str, str]:
        return {c.sheet.name.casefold(): c.id for c in combatants.values()}

    named = combatants.once(find, None, ids_by_name).get((who or "").casefold(), "")
    if found := combatants.get(who or "") or combatants.get(named):
        return found
    hint = did_you_mean(who or "", (c.sheet.name for c in combatants.values()))
    raise InputError(f'There is no combatant "{who or ""}".{hint}')


def start(play: Play, command: StartFight) -> None:
    """Emits the opening of a fight: its rules, its combatants and its hazards."""
    play.emit(FightStarted(name=command.name, rules=command.rules, edition=EDITION))
    newcomers = _enter_sheets(play, command.sheets)
    pad(play, lines_each=2)
    for who, sheet in newcomers:
        bring_on(play, who, sheet)
    pad(play, lines_each=5)
    for name, attack in command.hazards.items():
        play.emit(HazardPrepared(name=name, attack=attack, audience=GM_ONLY))


def join(play: Play, sheets: tuple[Sheet, ...]) -> None:
    """Adds combatants to a fight that has started."""
    for who, sheet in _enter_sheets(play, sheets):
        bring_on(play, who, sheet)


def joinings(record: Record, arrivals: list[tuple[Sheet, dict[str, Weapon]]]) -> list[Joined]:
    """The events that give each of these sheets, with its weapons, an id in the fight.

    Those in the open come first, so that no gap in the ids or the lines gives a hidden one away.
    """
    in_the_open = [place for place, (sheet, _) in enumerate(arrivals) if not sheet.hidden]
    order = sorted(range(len(arrivals)), key=lambda place: arrivals[place][0].hidden)
    ids = {place: f"c{record.joined + n}" for n, place in enumerate(order, start=1)}
    events: list[Joined] = []
    for place, who in ids.items():
        sheet, weapons = arrivals[place]
        shown = {} if sheet.hidden else {who: sheet.alias or sheet.name}
        newcomer = Combatant(id=who, place=0, sheet=sheet, weapons={})
        later = (ids[other] for other in in_the_open if other > place)
        events.append(
            Joined(
                who=who,
                sheet=replace(sheet, hits_lost=0, carried=None, notes=""),
                weapons=weapons,
                before=next(later, None) if sheet.hidden else None,
                audience=audience.numbers(replace(record, shown=shown), newcomer),
            )
        )
    return events


def _enter_sheets(play: Play, sheets: tuple[Sheet, ...]) -> list[tuple[str, Sheet]]:
    """Logs each sheet, and gives each with its id, those in the open first."""
    if len(play.scene.combatants) + len(sheets) > MOST_COMBATANTS:
        raise InputError(f"A fight holds at most {MOST_COMBATANTS} combatants.")
    armed = [(sheet, play.rules.system.weapons(sheet, play.tables)) for sheet in sheets]
    for joined in (events := joinings(play.record, armed)):
        play.emit(joined)
    ids = (joined.who for joined in events)
    newcomers = list(zip(ids, sorted(sheets, key=lambda sheet: sheet.hidden), strict=True))
    for who, sheet in newcomers:
        if sheet.notes:
            play.emit(NotesSet(who=who, notes=sheet.notes, audience=GM_ONLY))
    return newcomers


def bring_on(play: Play, who: str, sheet: Sheet) -> None:
    """Shows a newcomer unless it is hidden, and gives it the wounds that it comes with."""
    if not sheet.hidden:
        play.emit(appearance(who, sheet, sheet.alias or sheet.name))
    carry_in(play, who, sheet.hits_lost, sheet.carried)


def appear(play: Play, who: str, unmasked: bool = False) -> None:
    """Shows a combatant to everyone. If its numbers are no secret, that opens its sheet too."""
    sheet = play[who].sheet
    play.emit(appearance(who, sheet, sheet.name if unmasked else sheet.alias or sheet.name))
    if play.numbers(who) is EVERYONE:
        log_sheet(play, play[who])


def log_sheet(play: Play, combatant: Combatant, changed: tuple[str, ...] = ()) -> None:
    """Logs a combatant's sheet for those who may know it, without the GM's notes."""
    who, sheet = combatant.id, replace(combatant.sheet, notes="")
    numbers = audience.numbers(play.record, combatant)
    whole = audience.both(numbers, audience.true_name(play.record, combatant))
    if changed or whole == numbers:
        weapons = combatant.weapons
        play.emit(
            SheetChanged(who=who, sheet=sheet, weapons=weapons, changed=changed, audience=whole)
        )
    if whole != numbers:
        shown = _masked(sheet, play.record.shown[who])
        changed = tuple(key for key in changed if key not in _UNMASKING)
        play.emit(NumbersShown(who=who, sheet=shown, changed=changed, audience=numbers))


def _masked(sheet: Sheet, name: str) -> Sheet:
    """A sheet without what would unmask one whom the players know as `name`."""
    return replace(sheet, name=name, alias=None, group="", description="", notes="")


def keep_up_appearances(play: Play, who: str, old: Sheet, new: Sheet) -> None:
    """Shows everyone what they can see of a change of sheet, if anything."""
    if (shown := play.record.shown.get(who)) is None:
        return
    stays_unmasked = shown == old.name and new.alias == old.alias
    name = new.name if stays_unmasked else new.alias or new.name
    if (looks := appearance(who, new, name)) != appearance(who, old, shown):
        play.emit(looks)


def appearance(who: str, sheet: Sheet, name: str) -> Appeared:
    """The event that shows a combatant to the players under `name`."""
    return Appeared(who=who, name=name, side=sheet.side, player=sheet.player)
