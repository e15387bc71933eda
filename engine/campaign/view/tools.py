"""The roster's commands as forms."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from ....events.actions import Values
from ....events.campaign.characters import USUAL_ATROPHY_RATES, Options
from ....events.condition import Condition
from ....events.sheets import Item
from ....events.systems import Sheet
from ...combat.spellwork import Means
from ...kernel.forms.fields import (
    Field,
    Option,
    Tool,
    advanced,
    choice_among,
    number,
    pick_any,
    toggle,
    tool,
)
from ...kernel.forms.filling import shown_when
from ...kernel.words import help_in_words
from ...registry import RULEBOOK
from ...rules.traits.items import ITEMS, doses_left
from ..decide import why_no_rest
from ..recovery import restocked
from ..remedies import remedies_of, why_not_usable
from ..state import Member, Roster, RosterFight
from ..totals import sheet_of
from ..undoing import describe_change, fight_built_on

SWITCHES = (
    toggle("bell_curve", "Bell curve", "Middle ranks are worth most. Buy any number, each dearer."),
    toggle("aptitudes", "Aptitudes", "A bonus for each rank in a few skills, and no professions."),
    toggle("atrophy", "Atrophy", "A skill that gains no rank at a level loses some."),
    toggle("maintenance", "Maintenance", "With atrophy, 1 development point keeps a skill up."),
    toggle("qualification", "Qualification", "Only skills used or trained can be bought."),
    toggle("levelless", "Levelless", "Used skills roll to improve at a rest."),
)
_SETTINGS = advanced(
    number("stat_pool", "Stat pool", 0),
    number("hits_per_hour", "Hits for an hour's rest", 0),
    number("sleep_hours", "Hours in a night's sleep", 1, 1000),
    number("light_days", "Days to mend a light wound", 0),
    number("moderate_days", "Days to mend a moderate wound", 0),
    number("serious_days", "Days to mend a serious wound", 0),
)
_RESTOCK = toggle("restock", "Restock", "Refills ammunition and replaces broken or damaged gear.")
_AWARD = (
    Field(key="what", label="For", kind="text", required=True, help="The players read this."),
    number("points", "Points each", required=True),
)
_TELLS_LEVELS = "Points for criticals and kills let players work out a secret foe's level."


def roster_tools(roster: Roster) -> tuple[Tool, ...]:
    """The GM's forms for the roster as a whole: undo, rest, award and the rules."""
    living = [m for m in roster.members.values() if not m.gone]
    free = [m for m in living if m.fight is None and (m.player or _needs_rest(m))]
    party = [member for member in living if member.player]
    rest_fields = (
        _who_rests(free, roster.options),
        number("days", "Days", 0, 1000),
        number("hours", "Hours", 0, 1000, default=roster.options.sleep_hours),
        _RESTOCK,
    )
    help = "Rest stops bleeding, restores hits and power points, and in time mends wounds."
    rest = tool("rest", "Rest", "", rest_fields, help=help)
    award = tool("award", "Award experience", "", (_character_choice(party), *_AWARD))
    with_someone = (each for each, whom in ((rest, free), (award, party)) if whom)
    return (*_undo(roster), *with_someone, _options(roster.options))


def character_tools(member: Member, options: Options) -> tuple[Tool, ...]:
    """The GM's forms for one character, as far as its state allows them."""

    form = partial(_form, {"character": member.id})
    if member.fight is not None:
        help = (
            f"{member.name} comes back as they stand now. Whatever else befalls them in fight"
            f" {member.fight} stays there."
        )
        return (form("recall", "Recall from the fight", help=help),)
    if member.retired:
        return (_form({"character": member.id, "retired": False}, "retire", "Bring back"),)
    tools = [form("treat", "Heal", *_healing_fields(member, options))]
    if (build := member.written.build) and build.skills:
        skills = tuple(Option(skill.name, skill.name) for skill in build.skills)
        trained = Field(key="skills", label="Skills", kind="choices", options=skills)
        if options.qualification or options.levelless:
            tools.append(form("train", "Train", trained, help="They count as if they were used."))
    help = "A retired character keeps its past, joins no fights, and can be brought back."
    return (*tools, form("retire", "Retire", help=help))


def remedy_tools(roster: Roster, healer: Member) -> tuple[Tool, ...]:
    """The GM's form for healing with a character's spells and items, if it has any at hand."""
    sheet = sheet_of(healer.written, roster.options)
    if healer.fight is not None or healer.retired or not (remedies := remedies_of(sheet)):
        return ()
    options = tuple(_remedy_option(means, sheet, healer.condition) for means in remedies.values())
    free = (m for m in roster.members.values() if m.fight is None and not m.gone)
    hurt = [m for m in free if m.condition.damage or m.condition.wounds]
    hurt.sort(key=lambda m: (m.written.sheet.side != sheet.side, -m.condition.damage))
    patients = replace(
        _character_choice(hurt), label="On", default=tuple(str(m.id) for m in hurt[:1])
    )
    times = number("times", "At most this often", 1, 100, default=1)
    fields = (choice_among("remedy", "With", options), patients, times)
    help = f"It costs {healer.name} power points or doses, and stops when it helps no more."
    use = tool("use_remedy", "Use a spell or item", "", fields, help=help)
    return (replace(use, command=use.command | {"healer": healer.id}),) if hurt else ()


def ledger_tools(roster: Roster, fought: RosterFight) -> tuple[Tool, ...]:
    """The GM's forms for one ledger."""

    form = partial(_form, {"fight": fought.id})
    has_secrets = not fought.unsealed and any(line.secrecy != "none" for line in fought.lines)
    if fought.confirmed:
        return (form("unseal_ledger", "Unseal", help=_TELLS_LEVELS),) if has_secrets else ()
    unseal = toggle("unseal", "Show the players all their points", _TELLS_LEVELS)
    unsealing = [unseal] if has_secrets else []
    final = "This gives out the experience. The fight can't be reopened while that stands."
    who = _character_choice(roster.members[id] for id in fought.participants)
    return (
        form("award", "Add an award", who, *_AWARD),
        form("confirm_ledger", "Confirm", *unsealing, help=final),
    )


def _form(fixed: Values, type: str, title: str, *fields: Field, help: str = "") -> Tool:
    """The form for a type of command, of which the keys in `fixed` are filled in."""
    return Tool(id=type, title=title, command={"type": type, **fixed}, fields=fields, help=help)


def _remedy_option(means: Means, sheet: Sheet, condition: Condition) -> Option:
    if isinstance(means, Item):
        cost = f"{doses_left(means, condition.doses_used)} left"
    else:
        cost = f"{means.level} PP"
    detail = ", ".join((cost, *(help_in_words(means.effects) if means.effects else ())))
    return Option(means.name, means.name, detail, why_not_usable(means, sheet, condition))


def _undo(roster: Roster) -> tuple[Tool, ...]:
    """The tool that takes back the last change, if there is one that can be."""
    if not roster.changes or fight_built_on(roster, change := roster.changes[-1]) is not None:
        return ()
    help = f"This takes back {describe_change(roster, change)}."
    return (_form({"change": change.last}, "undo_change", "Undo", help=help),)


def _who_rests(members: list[Member], options: Options) -> Field:
    """The choice among those who can rest. Its help says why each of the others can't."""
    reasons = {str(member.id): why_no_rest(member, options) for member in members}
    able = _character_choice(member for member in members if not reasons[str(member.id)])
    return replace(able, help=" ".join(filter(None, reasons.values())))


def _needs_rest(member: Member) -> bool:
    return member.condition != Condition() or bool(member.used | member.trained)


def _character_choice(members: Iterable[Member]) -> Field:
    """The field that chooses among these characters, by default the players'."""
    among = list(members)
    field = pick_any("characters", "Who", (Option(str(member.id), member.name) for member in among))
    return replace(field, default=tuple(str(member.id) for member in among if member.player))


def _healing_fields(member: Member, options: Options) -> Iterable[Field]:
    condition, sheet = member.condition, sheet_of(member.written, options)
    lost = f"{condition.damage} lost. A negative number takes hits away."
    yield number("hits", "Hits", help=lost)
    if RULEBOOK.system_of(sheet).power_points(sheet):
        yield number("power", "Power points", help=f"{condition.power_used} spent.")
    if wounds := tuple(Option(str(wound.id), wound.label) for wound in condition.wounds):
        yield Field(key="wounds", label="Mend", kind="choices", options=wounds)
    if any(wound.bleed for wound in condition.wounds):
        yield toggle("bind", "Stop all bleeding")
    if restocked(condition) != condition:
        yield _RESTOCK
    if items := tuple(Option(item.name, item.name) for item in ITEMS.of(sheet)):
        yield choice_among("item", "Item", items)
        yield number("doses", "Doses found or bought", help="Negative takes away.")
    yield replace(toggle("dead", "Dead"), default=condition.dead)
    yield Field(key="why", label="By", kind="text", help="Such as a temple. Its player reads this.")


def _options(options: Options) -> Tool:
    fields = [
        replace(field, key=f"changes.{field.key}", default=getattr(options, field.key))
        for field in (*SWITCHES, *_SETTINGS)
    ]
    rates = (
        number(
            f"changes.atrophy_rates.{category}",
            f"Atrophy of {category}, %",
            0,
            100,
            default=options.atrophy_rate(category),
        )
        for category in USUAL_ATROPHY_RATES
    )
    fields += shown_when(advanced(*rates), "changes.atrophy", True)
    return Tool(id="options", title="Rules", command={"type": "set_options"}, fields=tuple(fields))
