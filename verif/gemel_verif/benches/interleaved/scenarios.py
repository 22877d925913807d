"""What only a core with lanes is put through. It gets the other stream scenarios too."""

from dataclasses import replace

from gemel_verif.benches.context import amount, findings
from gemel_verif.benches.driver import STALLS, StreamDriver
from gemel_verif.benches.interleaved.driver import LaneDriver, StuckLane
from gemel_verif.benches.transfers import Transfer, transfer
from gemel_verif.models import lsh


def _transfers(driver: StreamDriver, count: int, length: int) -> list[Transfer]:
    core = driver.core
    return [transfer(core, core.message(core.algorithms[0], length)) for _ in range(count)]


async def _span(driver: StreamDriver, count: int, length: int) -> int:
    """From the first beat in to the last beat out, with the turns always alike at the start."""
    await driver.reset()
    run = await driver.run(_transfers(driver, count, length))
    return run.output_cycles[-1] - run.input_cycles[0]


async def _idle_until_turn(driver: StreamDriver, turn: int) -> None:
    """Resets the core, and leaves it idle at that place in the order of turns."""
    await driver.reset()
    await driver.run([], linger=driver.ports.design.description.wipe_cycles + 1 + turn)


async def throughput(driver: StreamDriver) -> None:
    """Sustained cycles a block with each number of lanes at work. That with all is reported."""
    core, every = driver.core, driver.at_once
    message = core.message(core.algorithms[0], 0)
    block = core.block_bytes(message.algorithm)
    for count in range(1, every + 1):
        longer = await _span(driver, count, 4 * block) - await _span(driver, count, 2 * block)
        sustained = longer / (2 * count)
        if driver.timing:
            promised = driver.timing(message).block * every / count
            assert sustained == promised, f"{count} lanes take {sustained:g} cycles a block"
    more = await _span(driver, 4 * every, 8) - await _span(driver, 2 * every, 8)
    per_message = more / (2 * every)

    # The first beat comes with its settings and waits for them, so an empty one ends the packet.
    short, latencies = transfer(core, core.message(message.algorithm, 8), empty_end=True), []
    for turn in range(every):
        await _idle_until_turn(driver, turn)
        run = await driver.run([short])
        latencies.append(run.output_cycles[0] - run.input_cycles[-1])
    if driver.timing:
        # A message also takes a turn for the final MsgAdd, one to be read, and one to start.
        promised = driver.timing(message).block + 3
        assert per_message == promised, f"a short message takes {per_message:g} cycles"
        longest = driver.timing(message).latency
        assert sorted(latencies) == list(range(longest - every + 1, longest + 1)), (
            f"the latencies are {latencies} cycles"
        )
    findings.measured |= {
        "cycles_per_block": sustained,
        "block_bits": 8 * block,
        "latency": max(latencies),
        "cycles_per_message": per_message,
    }


async def side_by_side(driver: StreamDriver) -> None:
    """Lane for lane: the kernel too takes the messages together, each in the lane of its tid."""
    core, rng = driver.core, driver.rng
    assert isinstance(core, lsh.Model)
    for stalls in list(STALLS) * amount(1, 8):
        names = rng.choices(core.algorithms, k=driver.at_once)
        messages = [core.message(n, rng.randrange(5 * core.block_bytes(n))) for n in names]
        pairs = zip(messages, core.side_by_side(messages), strict=True)
        await driver.reset()  # so that the first goes to lane 0
        await driver.run([replace(transfer(core, m), expected=e) for m, e in pairs], stalls)


async def taking_turns(driver: StreamDriver) -> None:
    """Short messages that come together queue for the ring's bus, and none jumps the queue."""
    assert isinstance(driver, LaneDriver)
    if driver.foreign:
        return
    every = driver.at_once
    for turn in range(every):
        await _idle_until_turn(driver, turn)
        await driver.run(_transfers(driver, every, 1))
        assert driver.answered == list(range(every)), f"the answers' lanes are {driver.answered}"


async def stalled_lane(driver: StreamDriver) -> None:
    """One message stops part way until the others are answered, and costs them no time."""
    assert isinstance(driver, LaneDriver)
    core, every = driver.core, driver.at_once
    block = core.block_bytes(core.algorithms[0])
    beats = block // core.lanes
    stops = [0, 1, beats - 1, beats, beats + 1, 2 * beats, *driver.rng.sample(range(2 * beats), 6)]
    for number, stop in enumerate(stops[: amount(every, len(stops))]):
        driver.stuck, ends = StuckLane(number % every, stop), []
        for blocks in (3, 4):
            await driver.reset()
            run = await driver.run(_transfers(driver, every, blocks * block))
            ends.append(run.output_cycles[-1 - len(run.output_cycles) // every])
        driver.stuck = None
        if driver.timing:
            alone = every * driver.timing(core.message(core.algorithms[0], 0)).block
            assert ends[1] - ends[0] == alone, f"a block takes {ends[1] - ends[0]} cycles"
