"""The forms that a value takes in a `Name = value` file."""

import re

from ._dialects import usual_name
from ._fields import Fields
from ._reading import MAX_VALUE_BYTES

_PATTERN = bytes(range(251))
_GENERATED = re.compile("ptn:([0-9]{1,18})", re.IGNORECASE)
_VERDICT = re.compile(r"(p|pass|passed|valid)\b|(f|fail|failed|invalid)\b", re.IGNORECASE)


def _pattern(length: int) -> bytes:
    block = _PATTERN * 256
    whole, rest = divmod(length, len(block))
    return b"".join([*[block] * whole, block[:rest]])


class Values(Fields):
    """Fields by their roles, which _dialects.py lists."""

    def generated_bytes(self) -> int:
        """What `data` would make of `ptn:` values, so that too much is refused beforehand."""
        total = 0
        for field in self.fields.values():
            if pattern := _GENERATED.fullmatch(field.value):
                if int(pattern[1]) > MAX_VALUE_BYTES:
                    raise field.error(f"is over {MAX_VALUE_BYTES >> 20} MiB")
                total += int(pattern[1])
        return total

    def number(self, role: str) -> int | None:
        if not (field := self.take(role)):
            return None
        if not re.fullmatch("[0-9]{1,18}", field.value):
            raise field.error("is not a whole number")
        return int(field.value)

    def bits(self, **units: int) -> int | None:
        """A length that any of several fields may give, each in units of so many bits."""
        stated = None
        for key, unit in units.items():
            role = key.replace("_", " ")
            if (count := self.number(role)) is not None:
                if stated not in (None, unit * count):
                    raise self.fields[role].error(f"contradicts another length of {stated} bits")
                stated = unit * count
        return stated

    def data(self, role: str) -> bytes | None:
        """Hex, "quoted text", or RFC 9861's `ptn:LENGTH`."""
        if not (field := self.take(role)):
            return None
        if quoted := re.fullmatch('"(.*)"', field.value):
            return field.from_text(quoted[1])
        if pattern := _GENERATED.fullmatch(field.value):
            return _pattern(int(pattern[1]))
        return field.from_hex(field.value)

    def required(self, role: str) -> bytes:
        value = self.data(role)
        if value is None:
            raise self.missing(usual_name(role))
        return value

    def bit_string(self, role: str) -> tuple[bytes | None, int | None]:
        """CFB1's text, with one digit for each bit, and its length."""
        if not (field := self.take(role)):
            return None, None
        if not re.fullmatch("[01]+", field.value):
            raise field.error("in CFB1 must be a string of bits")
        size = (len(field.value) + 7) // 8
        return int(field.value.ljust(8 * size, "0"), 2).to_bytes(size, "big"), len(field.value)

    def verdict(self) -> bool | None:
        if not (field := self.take("verdict")):
            return None
        if not (found := _VERDICT.match(field.value)):
            raise field.error("must be P, F, VALID or INVALID")
        return bool(found[1])
