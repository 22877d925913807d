"""The verbs of a script."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, product

from gemel_base.designs.scripts.names import Names
from gemel_base.designs.scripts.program import IDLE, Branch, Move, Next, Part, Program, redirected
from gemel_base.designs.scripts.values import Read, Value
from gemel_base.designs.wiring import ANY, Bits, number, pins_of

MOST_PLACES = 100_000

Given = int | bytes | Value
_HIGH = (1,)
_UNSENT, _OFFERED, _TAKEN = range(3)


class Seen:
    """The outputs in one cycle, just before its clock edge."""

    def __init__(self, names: Names, place: int) -> None:
        self._names, self._place = names, place

    def __getitem__(self, name: str) -> Value:
        role = self._names.output(name)
        return Value(tuple(Read(self._place, role, bit) for bit in range(self._names.width(role))))


class Verbs:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.at_rest: dict[str, Bits] = {}  # what was set before the first cycle
        self._held: dict[str, Bits] = {}
        self._places: list[list[Move]] = []
        self._pauses: list[int] = []

    def _bits(self, role: str, value: Given) -> Bits:
        width, name = self.names.width(role), role[1:-1]
        if isinstance(value, int):
            if not 0 <= value < 1 << width:
                raise ValueError(f"{value} does not fit the {width} bits of {name}")
            return number(value, width)
        given = Value.of(value).bits
        if len(bits := tuple(bit for bit in given if isinstance(bit, int))) < len(given):
            raise ValueError(f"{name} is given what has been read, which may only be returned")
        if len(bits) > width:
            raise ValueError(f"{len(bits)} bits do not fit the {width} of {name}")
        return bits + (ANY,) * (width - len(bits))

    def _values(self, ports: Mapping[str, Given]) -> dict[str, Bits]:
        roles = map(self.names.input, ports)
        return {role: self._bits(role, value) for role, value in zip(roles, ports.values())}

    def _with_held(self, ports: Mapping[str, Given]) -> dict[str, Bits]:
        """The new ones come last, since two names may overlap."""
        new = self._values(ports)
        return {role: bits for role, bits in self._held.items() if role not in new} | new

    def _test(self, flag: str, value: int, if_so: Next, if_not: Next) -> Branch:
        role = self.names.flag(flag)
        return Branch(role, self._bits(role, int(value)), if_so, if_not)

    @property
    def _here(self) -> int:
        return len(self._places)

    def _add(self, *moves: Move) -> Seen:
        if self._here >= MOST_PLACES:
            raise ValueError(f"it has over {MOST_PLACES} cycles")
        self._places.append(list(moves))
        return Seen(self.names, self._here - 1)

    def _go_on_only_if(self, test: Branch) -> None:
        if not self._places or self._here - 1 in self._pauses:
            raise ValueError("it must follow a cycle")
        last = self._places[-1]
        last[:] = [replace(move, next=redirected(move.next, self._here, test)) for move in last]

    def set(self, /, **ports: Given) -> None:
        self._held = self._with_held(ports)
        if not self._places:
            self.at_rest = self._held

    def tick(self, cycles: int = 1, /, **ports: Given) -> Seen:
        if cycles < 1:
            raise ValueError("tick takes 1 cycle or more")
        for _ in range(cycles):
            seen = self._add(Move("go", self._here, self._here + 1, self._with_held(ports)))
        return seen

    def _waiting(self, flag: str, value: int, ports: Mapping[str, Given]) -> Move:
        here = self._here
        test = self._test(flag, value, here + 1, here)
        return Move("go", here, test, self._with_held(ports), awaits=test.role, until=here + 1)

    def wait(self, flag: str, value: int = 1, /, **ports: Given) -> Seen:
        return self._add(self._waiting(flag, value, ports))

    def when(self, flag: str, /, **ports: Given) -> Seen:
        move = self._waiting(flag, 1, {})
        if self.names.width(move.awaits) != 1:
            raise ValueError(f"when needs a flag of one bit, and {flag} has more")
        return self._add(replace(move, gate=move.awaits, then=self._values(ports)))

    def pause(self) -> None:
        self._pauses.append(here := self._here)
        self._add(Move(IDLE, here, here, self._held, is_pause=True))

    def expect(self, flag: str, value: int = 1, /) -> None:
        self._go_on_only_if(self._test(flag, value, self._here, f"{flag} is not {value}"))

    def expect_throughout(self, flag: str, value: int) -> None:
        """In every cycle of the last wait."""
        last, fault = self._places[-1], f"{flag} is not {value}"
        last[:] = [replace(move, next=self._test(flag, value, move.next, fault)) for move in last]

    def _repeatable(self, read: Callable[[], Value]) -> Value:
        """One call's cycles stand for those of every call, so a second must make the same."""
        start, pauses = self._here, len(self._pauses)
        first = Value.of(read()).bits, self._places[start:]
        del self._places[start:], self._pauses[pauses:]
        if ((again := Value.of(read())).bits, self._places[start:]) != first:
            raise ValueError("poll needs a function that makes the same cycles each time")
        return again

    def poll(self, read: Callable[[], Value], value: int, mask: int = -1) -> None:
        start, bits = self._here, self._repeatable(read).bits
        if value & ~mask or value >> len(bits):
            raise ValueError(f"no value of {len(bits)} bits is {value} under that mask")
        tested = [i for i in range(len(bits)) if mask >> i & 1]
        reads = [bit for i in tested if isinstance(bit := bits[i], Read)]
        last = max(start, self._here - 1)
        if len(reads) < len(tested) or {each.place for each in reads} != {last}:
            raise ValueError("poll needs a function that returns what it reads in its last cycle")
        role = self.names.joined([(each.role, each.bit) for each in reads])
        self._go_on_only_if(Branch(role, tuple(value >> i & 1 for i in tested), self._here, start))
        for moves in self._places[start:]:
            moves[:] = [replace(move, awaits=role, until=self._here) for move in moves]

    def offer(self, *channels: tuple[str, Mapping[str, Given]]) -> None:
        """Each channel's ports, from any cycle on and until its flag is high, all side by side."""
        states = list(product((_UNSENT, _OFFERED, _TAKEN), repeat=len(channels)))
        places = {state: self._here + index for index, state in enumerate(states)}

        def after(state: tuple[int, ...], offered: Sequence[int]) -> Next:
            if not offered:
                return places[state]
            first, *others = offered
            taken = (*state[:first], _TAKEN, *state[first + 1 :])
            return self._test(channels[first][0], 1, after(taken, others), after(state, others))

        def moves(state: tuple[int, ...]) -> Iterator[Move]:
            for now in product(*((each,) if each else (_UNSENT, _OFFERED) for each in state)):
                offered = [index for index, each in enumerate(now) if each == _OFFERED]
                ports = {name: v for index in offered for name, v in channels[index][1].items()}
                name, here = f"offer {offered}" if offered else IDLE, places[state]
                move = Move(name, here, after(now, offered), self._with_held(ports))
                if _UNSENT in now:
                    yield replace(move, is_pause=True)
                else:
                    awaits = self.names.flag(channels[offered[0]][0])
                    yield replace(move, awaits=awaits, until=here + 1)

        for state in states[:-1]:
            self._add(*moves(state))

    def accept(self, flag: str, /, **ports: Given) -> Seen:
        """Like wait, but in any cycle the host may leave the ports at rest and not look."""
        idle = Move(IDLE, self._here, self._here, self._held, is_pause=True)
        return self._add(idle, self._waiting(flag, 1, ports))

    def _on_pins(self, values: Mapping[str, Bits]) -> dict[tuple[str, int], int]:
        pins: dict[tuple[str, int], int] = {}
        for role, bits in values.items():
            (wire,) = self.names.roles[role]
            pins |= {pin: bit ^ wire.inverted for pin, bit in zip(pins_of((wire,)), bits)}
        return pins

    def _require_rest(self, pause: Move) -> None:
        held = self._on_pins(pause.values)
        for pin, bit in self._on_pins(self.at_rest).items():
            if bit in (0, 1) and held[pin] != bit:
                raise ValueError(f"it ends with a pause in which {pin[0]} is not at rest")

    def program(self, answer: Value, bits: int) -> Program:
        reads = [bit for bit in answer.bits if isinstance(bit, Read)]
        if len(reads) != bits or len(answer.bits) != bits:
            raise ValueError(f"it must return {bits} bits that it has read, and gives {len(reads)}")
        parts, first = dict[int, list[Part]](), 0
        for (place, role), run in groupby(reads, lambda each: each[:2]):
            part = Part(role, tuple(each.bit for each in run), first)
            parts.setdefault(place, []).append(part)
            first += len(part.places)
        places = list(self._places)
        for pause in reversed(self._pauses):
            if pause == len(places) - 1:
                self._require_rest(*places.pop())  # between two runs, the host may be idle anyway
            else:
                later = [replace(move, name=f"then {move.name}") for move in places[pause + 1]]
                places[pause] = [*places[pause], *later]
        return Program(places, parts)
