"""Renaming, merging and removing a player's seat. No stored event changes."""

import secrets
from contextlib import suppress

from ...events.campaign.commands import RenamePlayer
from ...events.commands import EditSheet
from ...events.errors import InputError
from ...events.seats import GM, RESERVED_NAMES, Seat, known_spelling, player, spelling_key
from ...events.storage import DamagedChainError
from .campaign import Campaign
from .live import LiveFight


def hand_over_seat(campaign: Campaign, seat: Seat, to: str | None) -> None:
    """Gives a seat's characters and past fights to the player `to`, or with None removes it.

    A new name takes the link along. Raises InputError. If a step fails, asking again finishes it.
    """
    if seat.role != "player":
        raise InputError(f'"{seat.name}" is not a player, so it stays as it is.')
    if to is not None and to.casefold() in RESERVED_NAMES:
        raise InputError(f'A player can\'t be called "{to}".')
    others = [name for name in campaign.players() if name != seat.name]
    if to == seat.name or (to := to and known_spelling(to, others)) == seat.name:
        return
    log, own = campaign.log, campaign.log.fights_of(seat)
    for row in log.fights():
        if row.id in own and row.is_shared and not row.ended:
            with suppress(DamagedChainError):  # nobody can play on in it
                _hand_over_combatants(campaign.live(row.id), log.seat_in(row.id, seat).name, to)
    with log.transaction():
        campaign.repository.act(RenamePlayer(player=seat.name, to=to), campaign.tables)
        log.hand_over_seat(seat.name, to)
    heir = player(to) if to else None
    campaign.links.hand_over(seat, heir)
    if to is None:
        campaign.disconnect(seat, "The GM has removed this seat.", fatal=True)
    elif to in others:
        campaign.disconnect(seat, f"This seat is now {to}'s. Use that link.", fatal=True)
    else:
        campaign.disconnect(seat, f"This seat is now called {to}.", fatal=False)
    campaign.announce_to([GM, heir] if heir else [GM])


def _hand_over_combatants(live: LiveFight, name: str, to: str | None) -> None:
    def give(who: str, new: str | None) -> None:
        live.act(GM, secrets.token_hex(12), EditSheet(who=who, changes={"player": new}))

    own = [each.id for each in live.state.scene.combatants.values() if each.sheet.player == name]
    if to and spelling_key(to) == spelling_key(name):
        # A sheet takes the spelling of the others in its fight, so none may keep the old one.
        for who in own[1:]:
            give(who, None)
    for who in own:
        give(who, to)
