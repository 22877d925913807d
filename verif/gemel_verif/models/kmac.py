"""cSHAKE, KMAC and KMACXOF behind the stream ports."""

from dataclasses import replace
from random import Random
from typing import ClassVar

import gemel
from gemel_verif.models.core import HashCore, Settings
from gemel_verif.models.keccak import sponge
from gemel_verif.models.message import Message, StreamError, low_bits, number

# In the order of the mode setting.
_MODES = ("cshake128", "cshake256", "kmac128", "kmac256", "kmacxof128", "kmacxof256")


def _digits(value: int) -> bytes:
    return value.to_bytes(max(1, -(-value.bit_length() // 8)), "big")


def _left_encode(value: int) -> bytes:
    return bytes([len(_digits(value))]) + _digits(value)


def _bytepad(rate: int, *strings: bytes) -> bytes:
    joined = _left_encode(rate) + b"".join(_left_encode(8 * len(s)) + s for s in strings)
    return joined + bytes(-len(joined) % rate)


def _strings_of(algorithm: str) -> tuple[str, str]:
    """The roles that count in this mode."""
    return "key" if algorithm.startswith("kmac") else "name", "custom"


class Model(HashCore):
    VECTOR_FOLDERS = ("cshake", "kmac")
    # NIST's first KMAC sample.
    PUBLISHED: ClassVar = {
        Message(
            "kmac128", bytes(range(4)), output_bits=256, key=bytes(range(0x40, 0x60))
        ): "e5780b0d3ea6f7d3a429c5706aa43a00fadbd7d49628839e3187243f456ee14e"
    }

    def primitive(self) -> str:
        return "keccak1600"

    def supported(self) -> list[str]:
        return sorted(_MODES, key=lambda name: name != "kmac256")

    def block_bytes(self, algorithm: str) -> int:
        return 200 - int(algorithm[-3:]) // 4

    def is_extendable(self, algorithm: str) -> bool:
        return True

    def _limit(self, role: str) -> int:
        return self.parameters[f"{role.upper()}_BYTES"]

    def fits(self, message: Message) -> bool:
        return super().fits(message) and all(
            len(getattr(message, role)) <= self._limit(role)
            for role in _strings_of(message.algorithm)
        )

    def _with_strings(self, message: Message, **lengths: int) -> Message:
        strings = {"key": message.key, "name": message.name, "custom": message.custom}
        strings |= {role: self.rng.randbytes(length) for role, length in lengths.items()}
        return replace(message, key=strings["key"], name=strings["name"], custom=strings["custom"])

    def message(self, algorithm: str, length: int) -> Message:
        """Its strings are short, to keep the simulation quick, and never all empty."""
        message = replace(super().message(algorithm, length), output_bits=self.rng.randint(1, 300))
        roles = ("key", "name", "custom")
        lengths = {role: self.rng.randint(1, min(8, self._limit(role))) for role in roles}
        return self._with_strings(message, **lengths)

    def corner_cases(self, algorithm: str, thorough: bool) -> list[Message]:
        """Each length at which an encoding grows, or ends around a block."""
        rate, messages = self.block_bytes(algorithm), []
        first, second = _strings_of(algorithm)
        for role, other in ((first, second), (second, first)):
            limit = self._limit(role)
            edges = {0, 31, 32, limit, self.rng.randint(0, limit), *range(rate - 14, rate - 3)}
            for length in sorted(edge for edge in edges if edge <= limit):
                short = self.message(algorithm, 3)
                messages.append(self._with_strings(short, **{role: length, other: 0}))
        longest = {role: self._limit(role) for role in (first, second)}
        messages.append(self._with_strings(self.message(algorithm, 0), **longest))

        sizes = [0, 255, 256, 8 * rate, 8 * rate + 1]
        if thorough:
            sizes += [*range(1, 18), 8 * rate - 1, 16 * rate + self.rng.randrange(8 * rate)]
        messages += [replace(self.message(algorithm, 3), output_bits=bits) for bits in sizes]
        # The trailer crosses the end of a block at each of its bits.
        ends = range(8 * (rate - 4), 8 * rate)
        for bits in ends if thorough else self.rng.sample(ends, 2):
            messages.append(replace(self.message(algorithm, -(-bits // 8)), unused_bits=-bits % 8))
        return messages

    def settings(self, message: Message) -> dict[str, int]:
        settings = {"mode": _MODES.index(message.algorithm), "output_bits": message.output_bits}
        # What follows a string is noise, which is the same for the same lengths.
        noise = Random(len(message.data) + message.output_bits)
        for role in ("key", "name", "custom"):
            string, limit = getattr(message, role), self._limit(role)
            settings[role] = number((string + noise.randbytes(limit))[:limit])
            counts = role in _strings_of(message.algorithm)
            settings[f"{role}_bytes"] = len(string) if counts else noise.getrandbits(16)
        return settings | self.key_settings(settings["key"], 8 * self._limit("key"))

    def algorithm_of(self, settings: Settings) -> str | None:
        if settings["mode"] >= len(_MODES):
            return None
        algorithm = _MODES[settings["mode"]]
        fit = all(settings[f"{r}_bytes"] <= self._limit(r) for r in _strings_of(algorithm))
        return algorithm if fit else None

    def illegal_settings(self) -> list[dict[str, int]]:
        changes = [{"mode": mode} for mode in range(len(_MODES), 16)]
        empty = {"key_bytes": 0, "name_bytes": 0, "custom_bytes": 0}
        for role in ("key", "name", "custom"):
            modes = [mode for mode, name in enumerate(_MODES) if role in _strings_of(name)]
            for length in (self._limit(role) + 1, *(1 << place for place in range(16))):
                if length > self._limit(role):
                    changes.append(
                        empty | {"mode": self.rng.choice(modes), f"{role}_bytes": length}
                    )
        return changes

    def content_faults(self) -> list[StreamError]:
        return []

    def content_fault(self, algorithm: str, settings: Settings, bits: int) -> StreamError | None:
        return None

    def start_of_answer(self, message: Message, bits: int) -> bytes:
        algorithm, rate = message.algorithm, self.block_bytes(message.algorithm)
        header = trailer = b""
        if algorithm.startswith("kmac"):
            header = _bytepad(rate, b"KMAC", message.custom) + _bytepad(rate, message.key)
            length = _digits(0 if "xof" in algorithm else message.output_bits)
            trailer = length + bytes([len(length)])
        elif message.name or message.custom:
            header = _bytepad(rate, message.name, message.custom)
        data = header + message.data
        end = 8 * len(data) - message.unused_bits
        joined = number(low_bits(data, end)) | number(trailer) << end
        whole = joined.to_bytes(len(data + trailer), "little")
        suffix = 0x04 if header else 0x1F
        return sponge(self.simd, rate, suffix, replace(message, data=whole, output_bits=bits))

    def by_kernel(self, message: Message) -> bytes:
        return self.start_of_answer(message, message.output_bits)

    def by_library(self, message: Message) -> bytes:
        algorithm, strength, custom = message.algorithm, int(message.algorithm[-3:]), message.custom
        if algorithm.startswith("cshake"):
            hasher = gemel.cshake(strength, function_name=message.name, customization=custom)
        else:
            bits = 0 if "xof" in algorithm else message.output_bits
            hasher = gemel.kmac(strength, message.key, digest_bits=bits, customization=custom)
        hasher.update_bits(message.data, 8 * len(message.data) - message.unused_bits)
        if hasher.digest_size:
            return hasher.digest()
        return low_bits(hasher.digest(-(-message.output_bits // 8)), message.output_bits)
