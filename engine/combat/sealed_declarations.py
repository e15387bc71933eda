"""Keeps the GM's declarations from telling the players how many combatants are hidden.

The GM may declare for one at a time. Those lines are withheld from the players until something
else happens, and are first padded to the length that they would have with nobody hidden.
"""

from collections.abc import Iterable

from ...events.combat import Declared
from ...events.event import GM_ONLY
from ...events.fight import DeclarationPadding
from ...events.rulings import Overridden
from ...events.seats import Seat
from ..kernel import audience
from ..kernel.play import Play, Question
from ..kernel.state import Fight, sealed_after
from .declaring import gm_owes_any, owing
from .decoys import decoys_in, shortfall


def released_upto(fight: Fight, seat: Seat) -> int:
    """The seq of the last event that a seat may have a line for by now.

    Without decoys nothing is withheld. So a fight of edition 1 takes back no line that it has sent.
    """
    if seat.role == "gm" or fight.record.all_revealed or not decoys_in(fight.scene.rules):
        return fight.seq
    withheld = len(_latest_declarers(fight))
    return fight.seq - withheld if withheld and gm_owes_any(fight.scene) else fight.seq


def is_sealed_declaration(fight: Fight, question: Question) -> bool:
    """Whether a question asks for a declaration that no player will see."""
    if question.kind != "declare" or question.who is None:
        return False
    return audience.numbers(fight.record, fight.scene.combatants[question.who]) == GM_ONLY


def hidden_last(fight: Fight, questions: Iterable[Question]) -> list[Question]:
    """The questions in the order to answer them in, so that a hidden one's line can be padded."""
    shown = fight.record.shown
    return sorted(questions, key=lambda q: q.kind == "declare" and q.who not in shown)


def pad_declarations(play: Play) -> None:
    """Pads the GM's latest declarations, in a step in which everyone declares."""
    scene, shown, decoys = play.scene, play.record.shown, decoys_in(play.rules)
    clock = play.rules.clock
    if not (decoys and clock.declares_together and clock.takes_declarations(scene)):
        return
    declarers = _latest_declarers(play.fight)
    hidden = sum(who not in shown for who in declarers)
    lines = shortfall(hidden, decoys) + 1
    # The last line for those in the open must seem to come only when the GM has finished.
    left = [combatant.id for combatant in owing(scene) if not combatant.sheet.player]
    if not left and hidden == len(declarers):
        lines += 1
    elif left and hidden < len(declarers) and shown.keys().isdisjoint(left):
        lines -= 1
    for _ in range(lines):
        play.emit(DeclarationPadding(audience=GM_ONLY))


def _latest_declarers(fight: Fight) -> list[str]:
    """Whom each line is about, for as far back as the log ends in declarations for the GM alone."""
    declarers: list[str] = []
    for seq, seen_by, kind, who in sealed_after(fight.sealed, 0):
        is_next = seq == fight.seq - len(declarers)
        if not (is_next and seen_by == GM_ONLY and kind in (Declared, Overridden)):
            break
        declarers.append(who)
    return declarers
