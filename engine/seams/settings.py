"""The numbers that a GM can set under `[rules]`."""

from msgspec import Struct

from ...events.rules import Rules


class Setting(Struct, frozen=True):
    """A number under `[rules]`, declared beside the rule that reads it."""

    key: str
    label: str
    default: int
    least: int = 0
    most: int = 1000

    def of(self, rules: Rules) -> int:
        return rules.settings.get(self.key, self.default)
