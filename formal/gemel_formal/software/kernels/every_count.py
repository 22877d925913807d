"""Calls a kernel with any count and any pointers, by induction over its loop.

A pass can reach only its own blocks, so one that strays into another's is out of bounds.
"""

from gemel_formal.engine.code.induction import COUNT, Loop
from gemel_formal.engine.code.machine import Machine
from gemel_formal.engine.logic.bits import Bits, join, split
from gemel_formal.engine.logic.linear_words import PublicLogic, Sum
from gemel_formal.software.kernels.run import Case, distinct_circuits, for_lanes
from gemel_formal.software.kernels.table import Kernel


class _Pass:
    def __init__(self, machine: Machine, logic: PublicLogic, block_bits: int) -> None:
        self.machine, self.stride = machine, block_bits // 8
        self.loop = Loop(machine, logic, self.stride)
        self.arguments: list[int | Bits] = []
        self.results: set[Bits] = set()
        self._windows: list[int] = []

    def whole(self, pointer: str, address: int) -> Bits:
        self.loop.view(Sum.named(pointer), address)
        return self.loop.bits(Sum.named(pointer))

    def window(self, pointer: str, done: Sum, address: int) -> int:
        self.loop.view(Sum.named(pointer) + done * self.stride, address)
        self._windows.append(address)
        return address

    def close(self) -> None:
        while self._windows:
            self.machine.free(self._windows.pop())


class _HashPass(_Pass):
    def __init__(
        self, kernel: Kernel, case: Case, machine: Machine, logic: PublicLogic, *inputs: Bits
    ) -> None:
        state, block = inputs
        super().__init__(machine, logic, len(block))
        self.kernel, self.carried = kernel, kernel.interleave(for_lanes(state, kernel.lanes))
        self._blocks = {f"blocks[{k}]": x for k, x in enumerate(for_lanes(block, kernel.lanes))}
        self._state = machine.allocate(self.carried)
        pointers = join(self.loop.bits(Sum.named(name)) for name in self._blocks)
        array = machine.allocate(pointers, False, machine.pointer_width // 8)
        count = self.loop.bits(COUNT)
        self.arguments = [self.whole("state", self._state), array, count, *case.keccak_arguments]

    def open(self, done: Sum) -> None:
        for name, block in self._blocks.items():
            self.window(name, done, self.machine.allocate(block, writable=False))

    def returned(self) -> Bits:
        return self.machine.read(self._state, len(self.carried))

    def claim(self, carried: Bits) -> None:
        self.results.update(distinct_circuits(self.kernel.separate(carried)))


class _CipherPass(_Pass):
    carried: Bits = ()

    def __init__(
        self, kernel: Kernel, _: Case, machine: Machine, logic: PublicLogic, *inputs: Bits
    ) -> None:
        schedule, block = inputs
        self._blocks = join(for_lanes(block, kernel.lanes))
        super().__init__(machine, logic, len(self._blocks))
        keys = self.whole("schedule", machine.allocate(schedule, writable=False))
        others = (Sum.named("in"), Sum.named("out"), COUNT)
        self.arguments = [keys, *map(self.loop.bits, others)]

    def open(self, done: Sum) -> None:
        source = self.window("in", done, self.machine.allocate(self._blocks, writable=False))
        self._target = self.window("out", done, self.machine.reserve(self.stride))
        # No branch can compare the two pointers, so this one run is both in and out of place.
        self.machine.may_alias(self._target, source)

    def close(self) -> None:
        self._output = self.machine.read(self._target, len(self._blocks))
        super().close()

    def returned(self) -> Bits:
        return ()

    def claim(self, carried: Bits) -> None:
        self.results.update(distinct_circuits(split(self._output, 64)))


class _ChainedPass(_CipherPass):
    def __init__(
        self, kernel: Kernel, case: Case, machine: Machine, logic: PublicLogic, *inputs: Bits
    ) -> None:
        schedule, self.carried, block = inputs
        super().__init__(kernel, case, machine, logic, schedule, block)
        self._chain = machine.allocate(self.carried)
        self.arguments.append(self.whole("chain", self._chain))

    def returned(self) -> Bits:
        return self.machine.read(self._chain, len(self.carried))

    def claim(self, carried: Bits) -> None:
        self.results.update(distinct_circuits([self._output + carried]))


def run(
    kernel: Kernel, case: Case, machine: Machine, logic: PublicLogic, *inputs: Bits
) -> list[Bits]:
    """The distinct circuits that any lane of any pass makes of the inputs of one pass."""
    kind = _CipherPass if kernel.family == "HIGHT" else _HashPass
    body = (_ChainedPass if case.chained else kind)(kernel, case, machine, logic, *inputs)
    entry = kernel.chained_entry if case.chained else kernel.entry(case.decrypt)
    body.loop.run(body, entry, body.arguments)
    return sorted(body.results)
