"""The CUDA kernels, from nvcc's PTX, a thread at a time.

Threads share no memory, so the grid is right if each thread turns its own blocks into the right
ones, and touches no others. The claims about HIGHT are here, and cuda_hashes.py has the rest.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from gemel_formal.engine.code.machine import Violation, refuting_faults
from gemel_formal.engine.code.ptx import Entry, Thread, read_entries
from gemel_formal.engine.logic.bits import Bits, constant, join, resize, split, swap_bytes
from gemel_formal.engine.logic.circuit import LANE
from gemel_formal.engine.logic.equivalence import Claim, prove_all
from gemel_formal.engine.logic.linear_words import PublicLogic, Sum
from gemel_formal.planted import Bug
from gemel_formal.proof import Proof, Tier
from gemel_formal.software.kernels import compilers, cuda_hashes
from gemel_formal.software.kernels.cuda_hashes import PLACES, THREADS, lsh_cases, sponge_cases
from gemel_formal.software.kernels.run import distinct_circuits, for_lanes
from gemel_formal.software.kernels.table import SCHEDULE_BITS
from gemel_formal.spec.primitives import Primitives

ARCHITECTURE = "sm_90"
OPERATIONS = ("ECB encryption", "ECB decryption", "CTR")  # in the order of enum gpu_operation
THREAD_BLOCKS = {"byteslice": 4, "bitslice": 32}
WARP = 32
ROW_BYTES = 8 * WARP


@dataclass(frozen=True)
class Place:
    """A thread, and how far the task's end is from its first block."""

    group: int
    thread: int
    blocks_left: int
    in_place: bool = False

    def first_block(self, thread_blocks: int) -> int:
        warp, lane = divmod(self.group * THREADS + self.thread, WARP)
        return warp * WARP * thread_blocks + lane


def _places(thread_blocks: int) -> Iterator[Place]:
    """Every size of share, at threads from the first to the last that a grid can have."""
    for count in range(thread_blocks + 1):
        least, most = max(WARP * (count - 1) + 1, 0), WARP * count
        yield Place(*PLACES[count % len(PLACES)], least if count % 2 else most)
    yield Place(*PLACES[-1], -1)
    yield Place(*PLACES[0], 1 << 40, in_place=True)


def _expanded(method: str, schedule: Bits) -> Bits:
    """What the host's expand_keys() passes."""
    if method == "bitslice":
        return join((bit,) * 32 for bit in schedule)
    return join(byte * 4 for byte in split(schedule, 8))


def _run_thread(
    thread: Thread,
    function: str,
    place: Place,
    first: int,
    keys: Bits,
    blocks: list[Bits],
    counter: Bits,
) -> list[Bits]:
    """Between a thread's blocks lie those of the rest of its warp."""
    content = join(resize(block, 8 * ROW_BYTES) for block in blocks)
    source = target = thread.allocate(content, writable=place.in_place, align=8)
    if not place.in_place:
        thread.may_alias(target := thread.reserve(len(content) // 8, align=8), source)
    work = (source - 8 * first, target - 8 * first, first + place.blocks_left)
    thread.call(function, join(constant(number, 64) for number in work) + counter, keys)
    rows = range(0, len(content) // 8, ROW_BYTES)
    if thread.touched - {x + row + i for x in (source, target) for row in rows for i in range(8)}:
        raise Violation("a thread touches another's blocks")
    return [thread.read(target + row, 64) for row in rows]


def _hight_claims(method: str, operation: int, entries: Mapping[str, Entry]) -> Iterator[Claim]:
    logic, size = PublicLogic(), THREAD_BLOCKS[method]
    (function,) = (name for name in entries if f"gpu_operation{operation}E" in name)
    schedule, block, spec = logic.inputs(SCHEDULE_BITS), logic.inputs(64, LANE), Primitives(logic)
    inputs, keys = {"schedule": schedule, "block": block}, _expanded(method, schedule)
    if OPERATIONS[operation] == "CTR":
        inputs["counter"] = logic.inputs(64, LANE)
        expected = logic.bit_xor(block, spec.hight(schedule, swap_bytes(inputs["counter"]), False))
    else:
        expected = spec.hight(schedule, block, decrypt=operation == 1)

    results = set()
    for number, place in enumerate(_places(size)):
        first, counter = place.first_block(size), Sum.named(f"counter {number}")
        # Each block's counter is a free input of its lane, once the code has added up exactly that.
        for j, bits in enumerate(for_lanes(inputs.get("counter", ()), size)):
            if bits:
                logic.define(counter + Sum(first + WARP * j), bits)
        special = {"%ctaid.x": place.group, "%tid.x": place.thread}
        blocks = for_lanes(block, len(range(0, place.blocks_left, WARP)[:size]))
        thread = Thread(entries, logic, special)
        # A short share is filled up with zero blocks, which are cheaper to follow as one more lane.
        thread.zero = for_lanes(block, size + 1)[-1]
        written = _run_thread(
            thread, function, place, first, keys, blocks, logic.encode(counter, 64)
        )
        results.update(distinct_circuits(written))
    yield Claim(logic, inputs, expected, 8, sorted(results), spec.cuts)


def _lsh_claims(word_bits: int, entries: Mapping[str, Entry]) -> Iterator[Claim]:
    yield cuda_hashes.claim(entries, word_bits, lsh_cases(word_bits))


def _sponge_claims(entries: Mapping[str, Entry]) -> Iterator[Claim]:
    for rounds in range(4, 25, 4):
        yield cuda_hashes.claim(entries, 0, sponge_cases(rounds))


_Claims = Callable[[Mapping[str, Entry]], Iterator[Claim]]


def _prove(source: str, claims: _Claims, bug: Bug | None, folder: Path) -> str:
    root, output = compilers.source_tree(bug, folder), folder / "kernel.ptx"
    options = ["-ptx", "-O3", f"-arch={ARCHITECTURE}", *compilers.includes(root)]
    compilers.run(compilers.nvcc(), *options, "-o", output, root / "cuda" / source)
    text = output.read_text()
    with refuting_faults(folder):
        verdict = prove_all(claims(read_entries(text)), folder)
    return f"PTX, nvcc {re.findall(r'release ([0-9.]+)', text)[0]} {ARCHITECTURE}: {verdict}"


def _subjects() -> Iterator[tuple[str, str, _Claims]]:
    for method in THREAD_BLOCKS:
        for operation, name in enumerate(OPERATIONS):
            yield f"hight/{method}.cu", f"does {name}", partial(_hight_claims, method, operation)
    yield "hash/lsh256.cu", "hashes its message", partial(_lsh_claims, 32)
    yield "hash/lsh512.cu", "hashes its message", partial(_lsh_claims, 64)
    yield "hash/sponge.cu", "hashes its message", _sponge_claims


def proofs(sources: list[Path]) -> Iterator[Proof]:
    inputs = [*sources, compilers.SW / "cuda", *compilers.installed(compilers.nvcc)]
    for source, action, claims in _subjects():
        target, run = f"{Path(source).name} (PTX)", partial(_prove, source, claims)
        property_ = f"a thread {action}, in constant time"
        yield Proof("kernel", property_, target, partial(run, None), inputs, Tier.ALL, run_with=run)
