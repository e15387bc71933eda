"""Spells that are no bolt or ball, and items: whom they are for, and what comes of them."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from ...events.actions import Action
from ...events.effects import Effects
from ...events.errors import InputError
from ...events.reading import read
from ...events.sheets import Item, Spell
from ...events.spell_effects import SpellEffects
from ..kernel.combatant import Combatant
from ..kernel.forms.fields import Field
from ..kernel.forms.filling import shown_when
from ..kernel.forms.spell_fields import HELP_FIELDS
from ..kernel.outlook import Outlook
from ..kernel.play import Form, Play
from ..kernel.ruleset import Ruleset
from ..kernel.words import counted
from .benefits import benefit_to, worth
from .distance import OUT_OF_REACH, feet_between
from .remedies import POISON_OF, give_help, roll_healing
from .targets import best_target
from .wounds import wound

_HELPS_WITHIN = 100  # feet

Means = Spell | Item
Closer = Callable[[Combatant | None], None]
"""Closes the action in hand and pays for it, given the first target if that is another."""


def is_helpful(means: Means) -> bool:
    """Whether a spell or an item is meant for a friend. A spell that also harms is a drain."""
    if means.effects is None or not means.effects.helps:
        return False
    return isinstance(means, Item) or not (
        means.weapon or means.resist or (means.effects.harms and not means.self_only)
    )


def is_hostile(means: Means) -> bool:
    """Whether a spell or an item is meant for a foe. One that the GM rules on is neither."""
    is_attack = isinstance(means, Spell) and bool(means.weapon or means.resist)
    return is_attack or (means.effects is not None and not is_helpful(means))


def feet_short(rules: Ruleset, actor: Combatant, means: Means, target: Combatant) -> int:
    """The feet that the actor must cover to have a target in range, or 0 if it is in range."""
    if (most := _range_of(means)) is None:
        return 0
    feet = feet_between(rules, actor, target)
    return 0 if feet < OUT_OF_REACH else max(0, feet - most)


def target_fields(outlook: Outlook, all_means: Iterable[Means]) -> tuple[Field, ...]:
    """The fields that name the targets of each spell or item. Help opens on who needs it most."""
    names: dict[tuple[bool, str | None, tuple[str, ...] | None], list[str]] = {}
    for means in (each for each in all_means if not each.self_only):
        target, *others = _likely_targets(outlook, means) or [None]
        group = tuple(filter(None, others)) if means.targets > 1 else None
        names.setdefault((is_helpful(means), target, group), []).append(means.name)
    fields: list[Field] = []
    for (helps, target, group), alike in names.items():
        everyone = (*outlook.targets, *outlook.options([outlook.actor]))
        options = outlook.ranked(_patient_rank) if helps else everyone
        shown = [
            Field(key="target", label="Target", kind="choice", options=options, default=target)
        ]
        if group is not None:
            shown.append(
                Field(key="others", label="And", kind="choices", options=options, default=group)
            )
        fields += shown_when(shown, "attack", *alike)
    return tuple(fields)


def neediest(outlook: Outlook, means: Means) -> list[Combatant]:
    """As many friends as a helpful spell or item reaches, those who gain most by it first."""
    actor = outlook.actor
    has_side_effects = means.effects is not None and means.effects.harms
    friends = [actor] if means.self_only or has_side_effects else outlook.allies

    def need(friend: Combatant) -> tuple[float, bool]:
        return worth(benefit_to(outlook, friend, means)), friend.id == actor.id

    return sorted(friends, key=need, reverse=True)[: means.targets]


def too_many_targets(actor: Combatant, action: Action, means: Means) -> str | None:
    """Why this spell or item can't reach all whom the action names, or None if it can."""
    named = set(action.aimed_at)
    if means.self_only and named - {actor.id}:
        return f"{means.name} works only on oneself"
    is_too_many = len(named) > means.targets
    return f"{means.name} reaches {counted(means.targets, 'target')}" if is_too_many else None


def targets_of(
    play: Play, actor: Combatant, action: Action, means: Means
) -> list[Combatant] | None:
    """Whom a spell or an item reaches, one in the open first. None if nobody who was named."""
    on_itself = (actor.id,) if means.self_only or is_helpful(means) else ()
    named = [play[who] for who in dict.fromkeys(action.aimed_at or on_itself)]
    near = (c for c in named if not (c.gone or feet_short(play.rules, actor, means, c)))
    there = sorted(near, key=lambda c: c.id not in play.record.shown)
    return None if named and not there else there


def work(
    play: Play,
    actor: Combatant,
    means: Means,
    targets: list[Combatant],
    close: Closer,
    resists: Callable[[Combatant], bool] = lambda _: False,
) -> None:
    """Rolls and asks what a spell or an item needs, closes its action, and gives its effects."""
    reached = [target for target in targets if not resists(target)]
    effects = (means.effects or _stated(play, means, reached[0])) if reached else SpellEffects()
    rolled = roll_healing(play, actor.id, reached[0].id, means.name, effects) if reached else None
    close(targets[0] if targets and targets[0].id != actor.id else None)
    if rolled:
        play.emit(rolled)
    is_seen, harm = actor.id in play.record.shown, effects.harm
    label = means.name if is_seen else "a spell" if isinstance(means, Spell) else "an item"
    hits = rolled.total if rolled else effects.healing[1]
    drains = isinstance(means, Spell) and effects.helps and effects.harms
    for target in reached:
        if drains and target.sheet.side != actor.sheet.side:
            gain, curse = effects.divided()
            give_help(play, actor.id, gain, hits, label)
            give_help(play, target.id, curse, 0, label)
        else:
            give_help(play, target.id, effects, hits, label)
        if harm != Effects():
            is_poison = isinstance(means, Spell) and means.resist == "poison"
            called = POISON_OF + label if is_poison else label
            wound(play, target.id, harm, called, actor.id if is_seen else None)


def _range_of(means: Means) -> int | None:
    """The range of a spell or an item in feet, or None for any.

    Healing takes a touch by default.
    """
    if means.range is not None or means.effects is None or not is_helpful(means):
        return means.range
    e = means.effects
    tends = (e.heal, e.heal_each_round, e.stop_bleeding, e.mend, e.antidote, e.delay_death)
    return 0 if any(tends) else _HELPS_WITHIN


def _likely_targets(outlook: Outlook, means: Means) -> list[str]:
    if is_helpful(means):
        return [friend.id for friend in neediest(outlook, means)]
    return [foe.id] if is_hostile(means) and (foe := best_target(outlook)) else []


def _patient_rank(combatant: Combatant, side: str) -> tuple[bool] | None:
    return None if combatant.gone else (combatant.sheet.side != side,)


def _stated(play: Play, means: Means, target: Combatant) -> SpellEffects:
    """The effects that the GM gives to a spell that has none, asked for until they make sense."""
    helpful = (replace(field, advanced=field.key != "heal") for field in HELP_FIELDS)
    fields = (*play.rules.system.effect_fields, *helpful)
    title = f"What does {means.name} do to {target.sheet.name}?"
    key, form = "effects", Form(title, fields, "Leave this empty if it does none of these.")
    while True:
        answer = play.ask(key, "say what a spell does", lambda form=form: form)
        try:
            effects = read(answer, SpellEffects, "Effects")
            effects.check()
        except InputError as error:
            key, form = f"{key} again", Form(title, fields, str(error))
        else:
            return effects
