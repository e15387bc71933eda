"""A fight's opening, and later arrivals. Sheets and the wounds brought in are taken as logged."""

from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from ....engine.combat.joining import bring_on, joinings
from ....events.combat import CarriedIn, HitsChanged, WoundCarried
from ....events.condition import Carried, Condition
from ....events.event import GM_ONLY, Event
from ....events.fight import Appeared, FightStarted, HazardPrepared, Joined
from ....events.systems import Sheet
from ....events.weapons import Weapon
from .cursor import Cursor, CutShortError, Expected, first_of

_OnArrival = Appeared | CarriedIn | WoundCarried | HitsChanged


def opening(cursor: Cursor, start: FightStarted) -> Expected:
    """The events with which an encounter starts a fight."""
    yield start
    if cursor.ends_within(len(_sheets_ahead(cursor)) + 1):
        raise CutShortError  # their ids depend on all who join
    yield from arrivals(cursor)
    while isinstance(hazard := cursor.logged, HazardPrepared):
        if hazard.name in cursor.fight.scene.hazards:
            return
        yield replace(hazard, audience=GM_ONLY)


def arrivals(cursor: Cursor) -> Expected:
    """The events with which the combatants whose sheets come next join the fight."""
    if cursor.fight.record.edition == 1:  # it brought them on one by one, and numbered otherwise
        while isinstance(one := cursor.logged, Joined):
            if one.who in cursor.fight.scene.combatants:
                return
            yield from _joining(cursor, [one])
    else:
        yield from _joining(cursor, joinings(cursor.fight.record, _sheets_ahead(cursor)))


def _sheets_ahead(cursor: Cursor) -> list[tuple[Sheet, dict[str, Weapon]]]:
    """The sheet and the weapons of each who joins next, once for each id, in their order."""
    run = takewhile(lambda event: isinstance(event, Joined), cursor.ahead())
    joined = {each.who: each for each in run if type(each) is Joined}
    places = {who: place for place, who in enumerate(joined)}

    def order(each: Joined) -> tuple[int, bool]:
        return places.get(each.before or "", places[each.who]), each.before is None

    return [(each.sheet, each.weapons) for each in sorted(joined.values(), key=order)]


def _joining(cursor: Cursor, joined: list[Joined]) -> Expected:
    yield from joined
    for newcomer in joined:
        own = [*takewhile(partial(_brings_on, newcomer.who), cursor.ahead())]
        lost = first_of(own, HitsChanged)
        sheet = replace(
            newcomer.sheet, hits_lost=max(0, -lost.change) if lost else 0, carried=_carried(own)
        )
        yield from cursor.events_of(partial(bring_on, who=newcomer.who, sheet=sheet))


def _brings_on(who: str, event: Event) -> bool:
    return isinstance(event, _OnArrival) and event.who == who


def _carried(events: list[Event]) -> Carried | None:
    """How a character of the roster stood, by the events that carry it in. None for any other."""
    if (spent := first_of(events, CarriedIn)) is None:
        return None
    condition = Condition(
        wounds=tuple(event.wound for event in events if isinstance(event, WoundCarried)),
        power_used=spent.power_used,
        ammo_used=spent.ammo_used,
        doses_used=spent.doses_used,
        broken=spent.broken,
        marks=spent.marks,
    )
    return Carried(spent.character, condition)
