"""What a stream core is put through."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, pairwise, product
from typing import Any

import cocotb
from cocotb.handle import ArrayObject, HierarchyArrayObject, HierarchyObject
from cocotb.triggers import ClockCycles, FallingEdge, RisingEdge, Timer

from gemel_base.designs.design import Design
from gemel_verif.benches import monitor
from gemel_verif.benches.context import amount, findings, plan
from gemel_verif.benches.driver import STALLS, Interrupt, StreamDriver
from gemel_verif.benches.interleaved import scenarios as lanes
from gemel_verif.benches.known_answers import known_answers, monte_carlo
from gemel_verif.benches.stream_bench import Scenario
from gemel_verif.benches.transfers import Transfer, faulty_transfers, transfer
from gemel_verif.models.core import CipherCore, Core, HashCore
from gemel_verif.models.message import StreamError

_TRIES_FOR_A_BIN = 200


def _random_transfer(core: Core, most_blocks: float = 2) -> Transfer:
    algorithm = core.rng.choice(core.algorithms)
    length = core.rng.randrange(int(most_blocks * core.block_bytes(algorithm)) + 1)
    return transfer(core, core.message(algorithm, length), empty_end=core.rng.random() < 0.5)


async def lengths(driver: StreamDriver) -> None:
    """Lengths around each block boundary, crossed with the modes and the stall patterns."""
    core, rng = driver.core, driver.rng
    for number, stalls in enumerate(STALLS):
        transfers: list[Transfer] = []
        for algorithm in core.algorithms:
            block = core.block_bytes(algorithm)
            sizes = [0, rng.randrange(2, block - 1), block - 1, block, block + 1]
            if plan().thorough or isinstance(core, CipherCore):
                sizes += [1, block, 2 * block - 1, 2 * block, 2 * block + 1, 5 * block]
            elif len(core.algorithms) > 1:
                sizes = sizes[(number + len(transfers)) % 2 :: 2]
            for size, empty_end in zip(sizes, cycle([number % 2 == 0, number % 2 == 1])):
                transfers.append(transfer(core, core.message(algorithm, size), empty_end))
        rng.shuffle(transfers)
        await driver.run(transfers, stalls, linger=100)
    if driver.monitor:
        await _fill_length_bins(driver, driver.monitor.bins)


async def _fill_length_bins(driver: StreamDriver, bins: dict[str, int]) -> None:
    """Stalls are random, and a short message may meet none: repeat it until the ports show them."""
    core = driver.core
    for name, algorithm, place, stalls in monitor.length_bins(core):
        block = core.block_bytes(algorithm)
        size = dict(zip(monitor.PLACES, (0, block // 2, block - 1, block, block + 1)))[place]
        for _ in range(_TRIES_FOR_A_BIN if plan().thorough else 1):
            if not bins[name]:
                await driver.run([transfer(core, core.message(algorithm, size))], stalls)


async def tails(driver: StreamDriver) -> None:
    """Every byte lane and every count of unused bits, also where the padding crosses a block."""
    core, rng = driver.core, driver.rng
    messages = [
        core.message(name, 1 + lane)
        for lane, name in zip(range(core.lanes), cycle(core.algorithms))
    ]
    if isinstance(core, HashCore):
        ends = list(product(range(1, core.lanes + 1), range(8)))
        ends = rng.sample(ends, min(len(ends), amount(16, 64)))
        cases = [(rng.choice(core.algorithms), size, bits) for size, bits in ends]
        cases += [
            (name, core.block_bytes(name), bits) for name in core.algorithms for bits in range(8)
        ]
        messages += [
            replace(core.message(name, size), unused_bits=bits) for name, size, bits in cases
        ]
        if plan().thorough:  # random unused bits may all happen to be zero
            ones = replace(core.message(core.algorithms[0], 1), data=b"\xff")
            messages += [replace(ones, unused_bits=bits) for bits in range(1, 8)]
    await driver.run([transfer(core, message) for message in messages])


async def long_messages(driver: StreamDriver) -> None:
    """Enough blocks to back a pipeline up, SHAKE's output lengths, and counter carries."""
    core = driver.core
    messages = [_random_transfer(core, amount(4, 20)).message]
    for name in core.algorithms:
        messages += core.corner_cases(name, plan().thorough)
    await driver.run([transfer(core, message) for message in messages], "bursts")
    for name in core.algorithms:
        # No simulation reaches the end of these, so the upper bits of the length are tested by
        # seeing that the output does not end early. Each must last two beats, and then be borrowed.
        if driver.foreign or not core.is_extendable(name):
            continue
        start = transfer(core, replace(core.message(name, 0), output_bits=8))
        sending = (await driver.run([start])).output_cycles[0] + 8
        for place in range(12, 32):
            long = replace(start.message, output_bits=(1 << place) + 16 * core.lanes + 8)
            expected = core.start_of_answer(long, 2048)
            endless = replace(start, message=long, settings=core.settings(long), expected=expected)
            run = await driver.run([endless], interrupt=Interrupt("abort", sending))
            assert run.cut_answer, f"{name} was not sending, in a long output"


async def saved_states(driver: StreamDriver) -> None:
    """A hash that starts in hardware ends in the library, and the reverse."""
    core = driver.core
    if not core.saves:
        return
    for blocks, name in zip(
        cycle(range(3)), core.algorithms * amount(1, 3) + core.algorithms[:1] * 3
    ):
        size = blocks * core.block_bytes(name)
        first = replace(core.message(name, size), save=True)
        from_library = core.by_library(
            replace(first, data=driver.rng.randbytes(core.block_bytes(name)))
        )
        messages = [
            first,
            replace(core.message(name, size), restore=from_library),
            replace(core.message(name, size), restore=from_library, save=True),
        ]
        transfers = [transfer(core, m, driver.rng.random() < 0.5) for m in messages]
        saved = (await driver.run(transfers, driver.rng.choice(["none", "both"]))).answers[0]
        rest = core.message(name, 5)
        resumed = core.by_library(replace(rest, restore=saved))
        assert resumed == core.by_library(replace(rest, data=first.data + rest.data))


async def errors(driver: StreamDriver) -> None:
    """Each fault raises the flag, and the next message is unharmed."""
    core = driver.core
    faults = list(faulty_transfers(core, driver.rng))
    if driver.foreign:
        faults = [
            bad for bad in faults if bad.fault not in (StreamError.NO_SAVE, StreamError.NO_RESTORE)
        ]
    driver.rng.shuffle(faults)
    if not plan().thorough:
        faults = list({bad.fault: bad for bad in faults}.values())
    await driver.run([t for bad in faults for t in (bad, _random_transfer(core, 1))], "both")


async def noise(driver: StreamDriver) -> None:
    """Garbage, or X, in unused bytes and on every port whose valid is low."""
    transfers = [_random_transfer(driver.core) for _ in range(amount(6, 25))]
    await driver.run(transfers, "both", noisy=True)


def _short_exchange(core: Core) -> list[Transfer]:
    """Two messages that overlap inside the core."""
    first = core.rng.choice(core.algorithms)
    size = 24 if isinstance(core, CipherCore) else core.block_bytes(first) + 1
    if core.saves and core.rng.random() < 0.3:
        message = replace(
            core.message(first, 0), restore=core.rng.randbytes(core.state_bytes), save=True
        )
    else:
        message = replace(core.message(first, size), output_bits=256)
    return [transfer(core, message), _random_transfer(core, 1)]


async def interrupts(driver: StreamDriver) -> None:
    """An abort, and a reset, in each cycle of an exchange; in a sample of them, if it is long."""
    core, rng = driver.core, driver.rng
    for kind, stalls in product(("abort", "reset"), ("none", "output")):
        while True:
            transfers, seed = _short_exchange(core), rng.getrandbits(32)
            whole = await driver.run(transfers, stalls, stall_seed=seed)
            if stalls == "none" or whole.stalled_cycles:
                break
        span = whole.output_cycles[-1] + 2
        cycles = rng.sample(range(span), min(span, max(2, amount(400, 10_000) // span)))
        first_out = whole.output_cycles[0]
        landmarks = [0, whole.input_cycles[0], first_out - 2, first_out - 1, first_out]
        landmarks += [whole.input_cycles[-1] + 1, *whole.stalled_cycles[:1]]
        for when in sorted({*cycles, *landmarks}):
            await driver.run(transfers, stalls, stall_seed=seed, interrupt=Interrupt(kind, when))
            await driver.run([_random_transfer(core, 0.5 if isinstance(core, HashCore) else 2)])


async def stops(driver: StreamDriver) -> None:
    """A stop in each cycle of an answer, with the next message waiting; or in a sample of them."""
    core, rng = driver.core, driver.rng
    if not core.stops:
        return
    for name, stalls in product(core.algorithms, ("none", "output")):
        long = replace(core.message(name, 34), output_bits=8 * core.block_bytes(name) + 200)
        messages = [long, replace(core.message(name, 0), save=True)] if core.saves else [long]
        for message in messages:
            transfers = [transfer(core, message), _random_transfer(core, 1)]
            seed = rng.getrandbits(32)
            beats = (await driver.run(transfers, stalls, stall_seed=seed)).output_cycles
            is_cut = core.is_extendable(name) and not message.save
            span = range(beats[0] - 3, beats[-1] + 2)
            cycles = rng.sample(span, min(len(span), amount(6, 100) if is_cut else 2))
            for when in sorted({*cycles, beats[0] - 1, beats[0]}):
                stop = Interrupt("stop", when)
                run = await driver.run(transfers, stalls, stall_seed=seed, interrupt=stop)
                if when == beats[0]:
                    assert run.cut_answer == is_cut, f"{name} was not sending, at the stop"
                if driver.timing and run.cut_answer and stalls == "none":
                    end = next(cycle for cycle in run.output_cycles if cycle > when)
                    assert end <= when + 2, f"a stop took {end - when} cycles"


async def long_remainder(driver: StreamDriver) -> None:
    """The rest of an aborted packet outlasts a slow wipe, while the next message waits for it."""
    core, design = driver.core, driver.ports.design
    if design.is_interleaved or not design.description.wipe_cycles:
        return
    long = transfer(core, core.message(core.algorithms[0], 2 * design.description.wipe_cycles))
    await ClockCycles(driver.ports.clock, 2 * design.description.wipe_cycles)
    await driver.run([long, _random_transfer(core, 0.5)], interrupt=Interrupt("abort", 10))


async def stalled_abort(driver: StreamDriver) -> None:
    """The sink stops near an abort, for so long that the next answer falls due."""
    core = driver.core
    first = _short_exchange(core)[0]
    later = transfer(core, replace(core.message(core.algorithms[0], 8), output_bits=256))
    pause = 2 * (await driver.run([later])).output_cycles[-1]
    first_out = (await driver.run([first])).output_cycles[0]
    # The abort comes with no beat on offer, with the answer's first, and with a later one.
    for stop, abort in ((-3, -2), (-2, 3), (0, 3)):
        sink_stops = range(first_out + stop, first_out + stop + pause)
        interrupt = Interrupt("abort", first_out + abort, sink_stops=sink_stops)
        await driver.run([first, later, later], interrupt=interrupt)


async def second_abort(driver: StreamDriver) -> None:
    """A wipe that goes word by word ends no later for another abort in the middle of it."""
    ports, wipe = driver.ports, driver.ports.design.description.wipe_cycles
    if ports.design.is_interleaved or not wipe:
        return
    message, waits = _random_transfer(driver.core, 0.5), []
    for again in (0, 1):
        await ClockCycles(ports.clock, 2 * wipe)
        for level, cycles in ((1, 1), (0, wipe // 2), (again, 1), (0, 1)):
            ports["abort"].value = level
            await ClockCycles(ports.clock, cycles)
        waits.append((await driver.run([message])).input_cycles[0])
    assert 0 < waits[0] == waits[1], f"a second abort changes the wipe's end: {waits}"


def _signals(scope: Any) -> Iterator[Any]:
    for child in scope:
        if isinstance(child, HierarchyObject | HierarchyArrayObject | ArrayObject):
            yield from _signals(child)
        elif hasattr(child, "value") and not child.is_const:
            yield child


def _inverse(value: bytes) -> bytes:
    return bytes(byte ^ 0xFF for byte in value)


async def secrets(driver: StreamDriver) -> None:
    """Two runs that differ only in data and key keep the same time, and after an abort or a reset
    leave every signal in the design the same."""
    core, rng, ports = driver.core, driver.rng, driver.ports
    signals = [] if driver.foreign else list(_signals(ports.dut))
    assert driver.foreign or len(signals) > 50, "the simulator hides the design's signals"
    snapshots: list[list[str]] = []

    async def snapshot() -> None:
        if ports.clock.value:
            await FallingEdge(ports.clock)
        random = [ports.random] if core.masked else []
        inputs = (ports.input_data, *driver.setting_ports.values(), *random)
        on_offer = [port.value for port in inputs]
        for port in inputs:
            port.value = 0
        await Timer(1, "ns")
        snapshots.append([str(signal.value) for signal in signals])
        for port, value in zip(inputs, on_offer):
            port.value = value

    for name in core.algorithms:
        block = core.block_bytes(name)
        blocks = 40 if core.pipelined and name != "hight-cbc" else 3
        one = core.message(name, blocks * block)
        other = replace(one, data=_inverse(one.data), key=_inverse(one.key), iv=_inverse(one.iv))
        twins = [[transfer(core, message)] * driver.at_once for message in (one, other)]
        timings = []
        for twin in twins:
            await driver.reset()
            timings.append(await driver.run(twin))
        assert timings[0].input_cycles == timings[1].input_cycles, f"{name}: input timing leaks"
        assert timings[0].output_cycles == timings[1].output_cycles, f"{name}: output timing leaks"

        first_out, last_out = timings[0].output_cycles[0], timings[0].output_cycles[-1]
        moments = [timings[0].input_cycles[-1], first_out, last_out - 1]
        moments += [rng.randint(3, last_out) for _ in range(amount(0, 4))]
        for when, kind in zip(moments, cycle(rng.sample(["abort", "reset"], 2))):
            for twin in twins:
                await driver.reset()
                await driver.run(twin, interrupt=Interrupt(kind, when, snapshot))
            for signal, a, b in zip(signals, snapshots.pop(), snapshots.pop()):
                assert a == b, (
                    f"{signal._path} keeps a secret after {kind} in cycle {when} of {one}"
                )


async def resharing(driver: StreamDriver) -> None:
    """No port shows that masked HIGHT shares its key anew for each block, so this looks inside."""
    core, ports = driver.core, driver.ports
    if driver.foreign or not (core.masked and isinstance(core, CipherCore)):
        return
    blocks: list[tuple[int, list[int]]] = []  # the key's mask, and the random words consumed

    async def watch() -> None:
        was_busy = False
        while True:
            await RisingEdge(ports.clock)
            if (is_busy := bool(ports.random_ready.value)) and not was_busy:
                blocks.append((int(ports.dut.key_mask_q.value), []))
            if is_busy and ports.random_valid.value:
                blocks[-1][1].append(int(ports.random.value))
            was_busy = is_busy

    watcher = cocotb.start_soon(watch())
    message = core.message(core.algorithms[0], 8 * amount(4, 12))
    await driver.run([transfer(core, message)], "both", noisy=True)
    watcher.cancel()
    assert len(blocks) == len(message.data) // 8
    for (mask, words), (next_mask, _) in pairwise(blocks):
        spare_bits = "".join(str(word & 1) for word in words[::2])
        assert mask ^ next_mask == int(spare_bits[-128:], 2), "the key is not shared anew"


async def throughput(driver: StreamDriver) -> None:
    """Sustained cycles a block: what a longer message adds. The first mode's figure is reported."""
    core = driver.core
    ways = (False, True) if isinstance(core, CipherCore) else (False,)
    for name, decrypt in reversed(list(product(core.algorithms, ways))):
        block, ends = core.block_bytes(name), []
        for blocks in (2, 4):
            message = replace(core.message(name, blocks * block), decrypt=decrypt, output_bits=256)
            run = await driver.run([transfer(core, message)])
            ends.append(run.output_cycles[-1] - run.input_cycles[0])
        sustained = (ends[1] - ends[0]) / 2
        if driver.timing:
            promised = driver.timing(message).block
            assert sustained == promised, (
                f"{name} takes {sustained:g} cycles a block, not {promised}"
            )
        findings.measured |= {"cycles_per_block": sustained, "block_bits": 8 * block}

    short = [transfer(core, replace(core.message(name, 8), output_bits=256)) for _ in range(4)]
    run = await driver.run(short)
    beats_in, beats_out = len(short[0].user), len(run.output_cycles) // 4
    latency = findings.measured["latency"] = run.output_cycles[0] - run.input_cycles[beats_in - 1]
    if driver.timing:
        assert latency == driver.timing(message).latency, f"the latency is {latency} cycles"
    findings.measured["cycles_per_message"] = (
        run.output_cycles[-1] - run.output_cycles[-1 - beats_out]
    )


async def squeezing(driver: StreamDriver) -> None:
    """Sustained cycles a block of an extendable output: what a longer output adds."""
    core = driver.core
    for name in filter(core.is_extendable, core.algorithms):
        ends = []
        for blocks in (2, 4):
            bits = 8 * blocks * core.block_bytes(name)
            message = replace(core.message(name, 0), output_bits=bits)
            run = await driver.run([transfer(core, message)])
            ends.append(run.output_cycles[-1] - run.input_cycles[0])
        sustained = (ends[1] - ends[0]) / 2
        if driver.timing:
            promised = driver.timing(message).squeeze
            assert sustained == promised, f"{name} squeezes in {sustained:g} cycles, not {promised}"
            # An answer is open, and an abort must close it, even while no beat is on offer.
            for beat in [a for a, b in pairwise(run.output_cycles) if b > a + 1][:1]:
                await driver.run([transfer(core, message)], interrupt=Interrupt("abort", beat + 1))


SCENARIOS: list[Scenario] = [
    throughput,
    squeezing,
    lengths,
    tails,
    errors,
    saved_states,
    long_messages,
    noise,
    secrets,
    resharing,
    interrupts,
    stalled_abort,
    second_abort,
    stops,
    long_remainder,
    known_answers,
    monte_carlo,
]


def scenarios_of(design: Design) -> list[Scenario]:
    if not design.is_interleaved:
        return SCENARIOS
    shared = (scenario for scenario in SCENARIOS if scenario is not throughput)
    return [lanes.throughput, lanes.side_by_side, lanes.taking_turns, lanes.stalled_lane, *shared]
