"""Kernels that apply the uninterpreted primitives as kernel.h promises.

A stand-in also checks what kernel.h asks of its caller, since the kernel proofs assume that.
"""

from collections.abc import Callable
from functools import partial

from gemel_formal.calling.opaque import Opaque
from gemel_formal.engine.code.llvm.interpreter import Interpreter
from gemel_formal.engine.logic.bits import Bits, constant, join, split
from gemel_formal.software.kernels import arguments
from gemel_formal.software.kernels.cpus import cpus
from gemel_formal.software.kernels.table import FEATURES, MODELS, SCHEDULE_BITS, Kernel
from gemel_formal.software.library.build import Build
from gemel_formal.spec import keccak


class StandIns:
    def __init__(self, machine: Interpreter, opaque: Opaque, build: Build) -> None:
        self.machine, self.opaque = machine, opaque
        # An unknown CPU with every feature, and no GEMEL_BACKEND, unless a case says otherwise.
        self.cpu, self.environment = cpus(build.target)[0], 0
        self._every_round_count = build.every_round_count
        for kernel in build.kernels:
            if kernel.family == "HIGHT":
                for decrypt in (False, True):
                    machine.externals[kernel.entry(decrypt)] = partial(self._hight, kernel, decrypt)
                if kernel.chained:
                    machine.externals[kernel.chained_entry] = partial(self._chained, kernel)
            else:
                run = self._lsh if kernel.family == "LSH" else self._keccak
                machine.externals[kernel.entry()] = partial(run, kernel)
        machine.externals["gemel_detected_model"] = lambda: constant(MODELS[self.cpu.model], 32)
        machine.externals["gemel_cpu_features"] = lambda: constant(
            sum(map(FEATURES.__getitem__, self.cpu.features)), 32
        )
        # IR has no dead stack and no registers to clear.
        machine.externals["gemel_scrub_top"] = lambda: ()
        machine.externals["gemel_scrub"] = lambda _: ()
        machine.externals["getenv"] = lambda _: constant(self.environment, machine.pointer_width)

    def _within(self, bits: Bits, role: str, least: int, most: int = 1 << 64) -> int:
        value = self.machine.number(bits, role)
        if not least <= value <= most:
            raise self.machine.fault(f"a kernel is given {value} as {role}")
        return value

    def _passes(self, kernel: Kernel, count: Bits) -> int:
        if not self.cpu.runs(kernel):
            raise self.machine.fault(f"{kernel.name} is called on {self.cpu}")
        return self._within(count, "its count", 1)

    def _apart(self, first: int, first_bits: int, second: int, second_bits: int) -> None:
        if max(first, second) < min(first + first_bits // 8, second + second_bits // 8):
            raise self.machine.fault("a kernel is given buffers that overlap")

    def _lsh(self, kernel: Kernel, state: Bits, blocks: Bits, count: Bits) -> Bits:
        return self._absorb(kernel, self.opaque.compress, 32, state, blocks, count)

    def _keccak(
        self, kernel: Kernel, state: Bits, blocks: Bits, count: Bits, rate: Bits, rounds: Bits
    ) -> Bits:
        last = self._within(rounds, "its rounds", 1, keccak.full_rounds(kernel.word_width))
        words, proved = self._within(rate, "its rate", 0, 24), arguments.for_every_count(kernel)
        if self._passes(kernel, count) == 1:
            proved = proved | arguments.for_one_block(kernel, self._every_round_count)
        if (words, last) not in proved:
            raise self.machine.refuse(
                f"{words} words and {last} rounds, at which no kernel is proved,"
            )

        def step(lanes: Bits, block: Bits) -> Bits:
            added = self.machine.logic.bit_xor(lanes[: len(block)], block) + lanes[len(block) :]
            return self.opaque.permute(added, last)

        return self._absorb(kernel, step, words, state, blocks, count)

    def _absorb(
        self,
        kernel: Kernel,
        step: Callable[[Bits, Bits], Bits],
        block_words: int,
        state: Bits,
        blocks: Bits,
        count: Bits,
    ) -> Bits:
        machine, width, pointer = self.machine, kernel.word_width, self.machine.pointer_width
        passes, size = self._passes(kernel, count), block_words * width
        address = machine.resolve(state)
        before = machine.read(address, kernel.lanes * kernel.state_bits)
        after = []
        pointers = split(machine.load(blocks, kernel.lanes * pointer, align=pointer // 8), pointer)
        for lane, source in zip(kernel.separate(before), map(machine.resolve, pointers)):
            data = machine.read(source, passes * size)
            self._apart(address, len(before), source, len(data))
            for i in range(passes):
                lane = step(lane, data[i * size : (i + 1) * size])
            after.append(lane)
        machine.write(address, kernel.interleave(after))
        return ()

    def _cipher_inputs(
        self, decrypt: bool, schedule: Bits, source: Bits, target: Bits, blocks: int
    ) -> tuple[Callable[[Bits], Bits], list[Bits]]:
        machine, size = self.machine, 64 * blocks
        keys, origin, to = map(machine.resolve, (schedule, source, target))
        self._apart(keys, SCHEDULE_BITS, to, size)
        if origin != to:
            self._apart(origin, size, to, size)
        cipher = self.opaque.cipher(machine.read(keys, SCHEDULE_BITS), decrypt)
        return cipher, list(split(machine.read(origin, size), 64))

    def _hight(
        self, kernel: Kernel, decrypt: bool, schedule: Bits, source: Bits, target: Bits, count: Bits
    ) -> Bits:
        total = kernel.lanes * self._passes(kernel, count)
        cipher, blocks = self._cipher_inputs(decrypt, schedule, source, target, total)
        self.machine.store(target, join(map(cipher, blocks)))
        return ()

    def _chained(
        self, kernel: Kernel, schedule: Bits, source: Bits, target: Bits, count: Bits, chain: Bits
    ) -> Bits:
        machine, total = self.machine, self._passes(kernel, count)
        cipher, blocks = self._cipher_inputs(False, schedule, source, target, total)
        register = machine.resolve(chain)
        for other, size in ((schedule, SCHEDULE_BITS), (source, 64 * total), (target, 64 * total)):
            self._apart(register, 64, machine.resolve(other), size)
        outputs = [machine.read(register, 64)]
        for block in blocks:
            outputs.append(cipher(machine.logic.bit_xor(outputs[-1], block)))
        machine.store(target, join(outputs[1:]))
        machine.write(register, outputs[-1])
        return ()
