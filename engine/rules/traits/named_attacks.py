"""Keys whose value names another attack of the same sheet."""

from ....events.errors import InputError, did_you_mean, name_key
from ....events.sheets import AttackLine, BaseSheet
from ...kernel.hooks import Key


def attack_named_by(key: Key[str], line: AttackLine, sheet: BaseSheet) -> AttackLine | None:
    """The other attack that `line` names under `key`, by its name or else by its weapon."""
    if not (written := key.of(line)):
        return None
    others = [each for each in sheet.attacks if each.name != line.name]
    if exact := next((each for each in others if each.name == written), None):
        return exact
    wanted = name_key(written)
    by_name = (each for each in others if name_key(each.name) == wanted)
    by_weapon = (each for each in others if name_key(each.weapon) == wanted)
    return next(by_name, None) or next(by_weapon, None)


def check_attacks_named_by(key: Key[str], sheet: BaseSheet) -> None:
    """Raises InputError if an attack names, under `key`, no other attack of the sheet."""
    for line in sheet.attacks:
        if (written := key.of(line)) and attack_named_by(key, line, sheet) is None:
            hint = did_you_mean(written, [a.name for a in sheet.attacks if a.name != line.name])
            raise InputError(
                f'The {key.name} of "{line.name}" must be another of its attacks,'
                f' and "{written}" is none.{hint}'
            )
