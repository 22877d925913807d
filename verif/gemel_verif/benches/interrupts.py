"""The scenarios that cut a stream core short: with an abort, a reset or a stop."""

from dataclasses import replace
from itertools import product

from cocotb.triggers import ClockCycles

from gemel_verif.benches.context import amount
from gemel_verif.benches.driver import Interrupt, StreamDriver
from gemel_verif.benches.transfers import Transfer, random_transfer, transfer
from gemel_verif.models.core import CipherCore, Core, HashCore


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
    return [transfer(core, message), random_transfer(core, 1)]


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
            await driver.run([random_transfer(core, 0.5 if isinstance(core, HashCore) else 2)])


async def stops(driver: StreamDriver) -> None:
    """A stop in each cycle of an answer, with the next message waiting; or in a sample of them."""
    core, rng = driver.core, driver.rng
    if not core.stops:
        return
    for name, stalls in product(core.algorithms, ("none", "output")):
        long = replace(core.message(name, 34), output_bits=8 * core.block_bytes(name) + 200)
        messages = [long, replace(core.message(name, 0), save=True)] if core.saves else [long]
        for message in messages:
            transfers = [transfer(core, message), random_transfer(core, 1)]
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
    await driver.run([long, random_transfer(core, 0.5)], interrupt=Interrupt("abort", 10))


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
    message, waits = random_transfer(driver.core, 0.5), []
    for again in (0, 1):
        await ClockCycles(ports.clock, 2 * wipe)
        for level, cycles in ((1, 1), (0, wipe // 2), (again, 1), (0, 1)):
            ports["abort"].value = level
            await ClockCycles(ports.clock, cycles)
        waits.append((await driver.run([message])).input_cycles[0])
    assert 0 < waits[0] == waits[1], f"a second abort changes the wipe's end: {waits}"
