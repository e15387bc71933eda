"""What a critical, a fumble or a spell does to its victim."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Gear = Literal["helm", "arm greaves", "leg greaves", "shield", "body armour"]
Breakable = Literal["weapon", "helm", "arm greaves", "leg greaves", "shield"]
Limb = Literal["weapon arm", "shield arm", "leg"]
Location = Literal["head", "chest", "abdomen", "leg", "arm"]
Shape = Literal["handless", "winged", "limbless"]  # of a body whose arms are not a person's
BodySide = Literal["left", "right"]
Grade = Literal["light", "moderate", "serious", "severed"]
WoundKind = Literal[
    "bruise",
    "cut",
    "sprain",
    "muscle",
    "tendon",
    "bone",
    "organ",
    "nerve",
    "burn",
    "frost",
    "shock",
]

Amount = Annotated[int, Meta(ge=0, le=100_000)]
Penalty = Annotated[int, Meta(ge=-1000, le=0)]
Rounds = Annotated[int, Meta(ge=0, le=10_000)]


class Effects(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The coded part of a table entry. `stun=3, no_parry=1` is three rounds, the worst first."""

    hits: Amount = 0
    stun: Rounds = 0
    no_parry: Rounds = 0
    must_parry: Rounds = 0
    must_parry_penalty: Penalty = 0
    bleed: Amount = 0
    penalty: Penalty = 0
    penalty_rounds: Rounds | None = None  # None: until the wound is healed
    bonus: Amount = 0  # the attacker's
    bonus_rounds: Rounds = 1
    downed: bool = False  # on one knee or off balance, but not flat
    prone: bool = False
    disarmed: bool = False
    useless: Limb | None = None
    breaks: Breakable | None = None
    unconscious: bool = False
    dies_in: Rounds | None = None  # 0: at once
    wound: WoundKind | None = None
    grade: Grade | None = None
    stun_25: Rounds = 0  # rounds of a stun that still lets one act, at -25
    stun_50: Rounds = 0
    stun_75: Rounds = 0
    stagger: Annotated[int, Meta(ge=0, le=100)] = 0  # action points lost
    fatigue: Penalty = 0
    breakage: Annotated[int, Meta(ge=-1000, le=1000)] | None = None  # a breakage roll's modifier
    grapple: Annotated[int, Meta(ge=0, le=100)] = 0  # percent
    knockback: Amount = 0  # feet
    location: Location | None = None
    side: BodySide | None = None

    @property
    def penalty_stun(self) -> int:
        """The rounds of stun at any penalty."""
        return self.stun_25 + self.stun_50 + self.stun_75

    @property
    def names_a_limb(self) -> bool:
        """Whether the effects make a limb useless, or land on one."""
        return self.useless is not None or self.location in ("arm", "leg")


class CriticalReading(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How a critical's roll is read on a table whose rows are hit locations.

    Those of one attack that have a reading share one roll.
    """

    bonus: int = 0  # added to the roll, up to 100
    location: Location | None = None  # that the roll is moved to
    milder: int = 0  # the bands of its location that it then moves down


class Critical(Struct, frozen=True, omit_defaults=True):
    """A critical that an attack has earned: a column of a critical table."""

    severity: str
    table: str
    column: str = ""  # of a large creature's table, if it is not that of the weapon's quality
    element: str = ""  # what it harms by, where a large creature's table hides that
    modifier: int = 0  # to its roll
    reading: CriticalReading | None = None
