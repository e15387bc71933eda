"""The rules that a fight is played by, and the rulebook from which they are looked up."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from ...events.errors import InputError
from ...events.rules import Rules
from ...events.systems import Sheet
from .folds import combatants, dice, fight, rulings, tasks
from .folds.table import Folds, chained
from .hooks import ActionKind, Clock, HouseRule, Key, Rule, System, Trait
from .hooks.clocks import MissingClock
from .hooks.keys import trait_keys_on

Hook = Callable[..., Any]
_COMMON_FOLDS = (combatants.folds, dice.folds, fight.folds, rulings.folds, tasks.folds)
_MISSING_CLOCK = MissingClock()
_HOOKS = [hook for hook in vars(Rule).values() if callable(hook)]


class Ruleset(Struct, frozen=True, kw_only=True, gc=False):
    """A fight's pinned `Rules`, with the code that each name in them stands for."""

    rulebook: "Rulebook"
    pinned: Rules
    system: System
    clock: Clock
    in_play: tuple[Rule, ...]  # in the order of the pipeline: system, traits, clock, house rules
    actions: dict[str, ActionKind]
    folds: Folds
    by_hook: dict[Hook, list[Rule]]
    faces: frozenset[int]  # the attack dice that any rule looks for
    missing: tuple[str, ...]  # the clock, house rules and sheet keys of plug-ins that aren't loaded

    def using(self, hook: Hook) -> Iterable[Rule]:
        """The rules in play that override a hook, such as `Rule.offence`, in pipeline order."""
        return self.by_hook.get(hook, ())

    def checked_against(self, sheet: Sheet) -> Self:
        """These rules, with any key of the sheet that no rule knows added to `missing`."""
        if not (used := trait_keys_on(sheet)):
            return self
        known = {*self.missing, *(key.name for key in self.rulebook.keys_for(self.system))}
        return replace(self, missing=(*self.missing, *sorted(used - known)))

    def require_complete(self) -> None:
        """Raises InputError if the fight can't be played without a plug-in that isn't loaded."""
        if self.missing:
            names = ", ".join(f'"{name}"' for name in self.missing)
            raise InputError(f"This fight needs the plug-in for {names}. Give --plugins DIR.")


class Rulebook:
    """Every system, clock, house rule and trait that this process knows, by name."""

    def __init__(self, *rules: Rule) -> None:
        self.systems: dict[str, System] = {}
        self.clocks: dict[str, Clock] = {}
        self.house_rules: dict[str, HouseRule] = {}
        self.traits: dict[str, Trait] = {}
        self._folds: dict[str, Folds] = {}  # by system
        for rule in rules:
            self.add(rule)

    def add(self, rule: Rule) -> None:
        """Adds a clock, with its system, or a house rule or a trait. Raises InputError."""
        if not isinstance(rule, Clock | HouseRule | Trait):
            raise InputError("Give an instance of a Clock, a HouseRule or a Trait.")
        if unset := next((key for key in ("name", "title") if not hasattr(rule, key)), None):
            raise InputError(f"{type(rule).__name__} has no `{unset}`.")
        if rule.name in self.clocks.keys() | self.house_rules.keys() | self.traits.keys():
            raise InputError(f'There is a rule called "{rule.name}" already.')
        if isinstance(rule, Clock):
            self.clocks[rule.name], self.systems[rule.system.name] = rule, rule.system
            self._folds[rule.system.name] = chained(*_COMMON_FOLDS, rule.system.folds)
        elif isinstance(rule, HouseRule):
            self.house_rules[rule.name] = rule
        else:
            self.traits[rule.name] = rule

    def system_of(self, sheet: Sheet) -> System:
        return next(each for each in self.systems.values() if isinstance(sheet, each.sheet_type))

    def traits_for(self, system: System) -> list[Trait]:
        return [trait for trait in self.traits.values() if trait.suits(system.name)]

    def keys_for(self, system: System) -> list[Key[Any]]:
        """The keys that rules add to this system's sheets, whether or not they are switched on."""
        clocks = (clock for clock in self.clocks.values() if clock.system is system)
        house = (rule for rule in self.house_rules.values() if rule.suits(system.name))
        rules = (*system.rules, *clocks, *house, *self.traits_for(system))
        return list(dict.fromkeys(key for rule in rules for key in rule.keys))

    def ruleset(self, pinned: Rules) -> Ruleset:
        """The rules that `pinned` names. A fight whose plug-ins are missing can still be read."""
        system = self.systems[pinned.system]
        clock = self.clocks.get(pinned.clock) or _MISSING_CLOCK
        house = [self.house_rules[name] for name in pinned.house if name in self.house_rules]
        in_play = (*system.rules, *self.traits_for(system), clock, *house)
        known = self.clocks.keys() | self.house_rules.keys()
        added = (kind for rule in in_play for kind in rule.actions)
        return Ruleset(
            rulebook=self,
            pinned=pinned,
            system=system,
            clock=clock,
            in_play=in_play,
            actions=system.actions | {kind.name: kind for kind in added},
            folds=self._folds[system.name],
            by_hook=_by_hook(in_play),
            faces=frozenset(face for rule in in_play for face in rule.faces),
            missing=tuple(name for name in (pinned.clock, *pinned.house) if name not in known),
        )


def _by_hook(rules: Iterable[Rule]) -> dict[Hook, list[Rule]]:
    overriding: defaultdict[Hook, list[Rule]] = defaultdict(list)
    for rule in rules:
        for hook in _hooks_overridden_by(type(rule)):
            overriding[hook].append(rule)
    return dict(overriding)


@cache
def _hooks_overridden_by(kind: type[Rule]) -> list[Hook]:
    return [hook for hook in _HOOKS if getattr(kind, hook.__name__) is not hook]
