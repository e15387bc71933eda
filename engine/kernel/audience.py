"""Who may know what. Live play, catch-up, replay, export and the board all ask here."""

from functools import partial

from ...events.event import EVERYONE, GM_ONLY, Audience, Event
from ...events.seats import Seat
from .combatant import Combatant
from .state import Fight, Record, sealed_after

Sides = dict[str, tuple[str, ...]]  # the players on each side


def sees(seat: Seat, event: Event, seq: int, record: Record) -> bool:
    """Whether a seat sees event `seq`. Pass the newest record, so that reveals count."""
    return seat.role == "gm" or is_among(seat, after_reveals(event, seq, record))


def after_reveals(event: Event, seq: int, record: Record) -> Audience:
    """Who sees event `seq` by now. No reveal opens the GM's notes."""
    if event.holds_notes:
        return GM_ONLY
    return EVERYONE if record.all_revealed or seq in record.revealed else event.audience


def is_among(seat: Seat, audience: Audience) -> bool:
    """Whether a seat belongs to an audience. The GM and the host belong to all."""
    if audience is None:
        return True
    if seat.role == "player":
        return seat.name in audience or not seat.formerly.isdisjoint(audience)
    return seat.role != "spectator"


def includes(audience: Audience, seat: Seat, record: Record) -> bool:
    """Whether a seat may see what is meant for this audience."""
    return audience is None or record.all_revealed or is_among(seat, audience)


def both(first: Audience, second: Audience) -> Audience:
    """The audience of those who are in both of two audiences."""
    if first is None or second is None:
        return second if first is None else first
    return tuple(player for player in first if player in second)


def owner(combatant: Combatant) -> Audience:
    """The audience of a combatant's player, or of the GM alone if it has none."""
    return (combatant.sheet.player,) if combatant.sheet.player else GM_ONLY


def presence(record: Record, combatant: Combatant) -> Audience:
    """Who knows that a combatant is there, and sees what it does and suffers."""
    return EVERYONE if combatant.id in record.shown else owner(combatant)


def numbers(record: Record, combatant: Combatant) -> Audience:
    """Who knows a combatant's sheet and its sums. A disguise hides them until a reveal."""
    sheet = combatant.sheet
    secret = sheet.player is None if sheet.secret is None else sheet.secret
    if combatant.id in record.numbers_known:
        return presence(record, combatant)
    return owner(combatant) if secret else true_name(record, combatant)


def true_name(record: Record, combatant: Combatant) -> Audience:
    """Who knows what a combatant is really called."""
    return EVERYONE if record.shown.get(combatant.id) == combatant.sheet.name else owner(combatant)


def of_event(fight: Fight, seq: int) -> Audience:
    """Who sees event `seq`, reveals included."""
    if fight.record.all_revealed or seq in fight.record.revealed:
        return EVERYONE
    lines = sealed_after(fight.sealed, seq - 1)
    return next((seen_by for at, seen_by, _, _ in lines if at == seq), EVERYONE)


def plans(fight: Fight, combatant: Combatant) -> Audience:
    """Who knows a combatant's declaration before it is carried out: the players on its side."""
    audience = numbers(fight.record, combatant)
    if audience is EVERYONE:
        audience = players_by_side(fight).get(combatant.sheet.side, GM_ONLY)
    for order in combatant.orders:
        audience = both(audience, onlookers(fight, *order.action.aimed_at))
    return audience


def players_by_side(fight: Fight) -> Sides:
    """The players on each side, less those whose only combatants there are hidden."""
    return fight.scene.combatants.once(_find_sides, fight.record.shown, partial(_find_sides, fight))


def _find_sides(fight: Fight) -> Sides:
    """The players on each side, less those of hidden combatants, whom an audience would name."""
    sides: Sides = {}
    for combatant in fight.scene.combatants.values():
        if (player := combatant.sheet.player) and combatant.id in fight.record.shown:
            allies = sides.get(combatant.sheet.side, ())
            sides[combatant.sheet.side] = allies if player in allies else (*allies, player)
    return sides


def onlookers(fight: Fight, *who: str | None) -> Audience:
    """Who knows that all of these combatants are there."""
    audience = EVERYONE
    for one in who:
        if one is not None and one not in fight.record.shown:
            audience = both(audience, owner(fight.scene.combatants[one]))
    return audience


def name_for(seat: Seat, record: Record, combatant: Combatant) -> str:
    """What a seat calls a combatant: its true name if the seat owns it, or else as shown."""
    if includes(owner(combatant), seat, record):
        return combatant.sheet.name
    return record.shown[combatant.id]
