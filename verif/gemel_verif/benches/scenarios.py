"""What a stream core is put through."""

from dataclasses import replace
from itertools import cycle, pairwise, product

from gemel_base.designs.design import Design
from gemel_verif.benches import monitor
from gemel_verif.benches.context import amount, findings, plan
from gemel_verif.benches.driver import STALLS, Interrupt, StreamDriver
from gemel_verif.benches.interleaved import scenarios as lanes
from gemel_verif.benches.interrupts import (
    interrupts,
    long_remainder,
    second_abort,
    stalled_abort,
    stops,
)
from gemel_verif.benches.known_answers import known_answers, monte_carlo
from gemel_verif.benches.secrecy import resharing, secrets
from gemel_verif.benches.stream_bench import Scenario
from gemel_verif.benches.transfers import Transfer, faulty_transfers, random_transfer, transfer
from gemel_verif.models.core import CipherCore, HashCore
from gemel_verif.models.message import StreamError

_TRIES_FOR_A_BIN = 200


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
    messages = [random_transfer(core, amount(4, 20)).message]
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
    await driver.run([t for bad in faults for t in (bad, random_transfer(core, 1))], "both")


async def noise(driver: StreamDriver) -> None:
    """Garbage, or X, in unused bytes and on every port whose valid is low."""
    transfers = [random_transfer(driver.core) for _ in range(amount(6, 25))]
    await driver.run(transfers, "both", noisy=True)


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
