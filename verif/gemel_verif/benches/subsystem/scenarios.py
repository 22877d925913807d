"""The tests of gemel_subsystem. suite.py lists them."""

from dataclasses import replace
from random import Random

from cocotb.triggers import ClockCycles, RisingEdge
from cocotbext.axi import AxiProt

from gemel_verif.benches.checks import CLOCK_NS, now_ns
from gemel_verif.benches.context import amount, bench_test, design, findings
from gemel_verif.benches.ports import Ports
from gemel_verif.benches.registers import MAP, bits
from gemel_verif.benches.subsystem import jobs
from gemel_verif.benches.subsystem.jobs import KEY_BYTES, KMAC, MAC_KEY_BYTES, Job
from gemel_verif.benches.subsystem.system import ALL_USES, DONE, FAILED, MEMORY_BYTES, System

MATCHED = DONE | bits("STATUS", "MATCH")
EVERY_USE, SECURE = bits("PORT_USES", *ALL_USES), bits("PORT_USES", "SECURE")
SECURE_ACCESS = AxiProt(0)


def _keyed(system: System) -> list[Job]:
    return jobs.macs(system.built) + jobs.ciphers(system.built)


async def _verify(system: System, job: Job, data: bytes, tag: bytes, by_dma: bool = True) -> int:
    await system.write("TAG", tag + system.rng.randbytes(64 - len(tag)))
    return await (system.by_dma if by_dma else system.by_register)(job.verifying(), data, b"")


@bench_test
async def the_map(ports: Ports, rng: Random) -> None:
    system = await System.started(ports.dut, rng)
    names = ("LSH256", "LSH512", "SHA3", "HIGHT", "KMAC", "HMAC", "MASKED", "SAVE_STATE")
    flags = [name for name in names if system.built[name]] + ["STREAMS", "SUBSYSTEM"]
    flags += ["WIDE_STREAMS"] * (system.built["STREAM_WIDTH"] == 64)
    assert await system.read("CAPABILITIES") & 0xFFFF == bits("CAPABILITIES", *flags)
    for name, register in MAP.items():
        if not name.startswith(("DATA", "COMMAND")):
            assert (await system.try_read(name) is not None) == ("read" in register["access"]), name
    assert await system.try_write("LOADED_MASK", 0) == bool(system.built["MASKED"])
    for name in ("TAG", "LOADED_KEY", "SOURCE"):
        assert not await system.try_write(name, b"ab"), f"{name} takes a part of a word"
    assert not await system.try_write("CUSTOM_BYTES", 33)
    for name in ("SOURCE", "TARGET"):
        assert await system.try_write(name, 0, skip=4)
        assert await system.try_write(name, 1, skip=4) == (system.built["AXI_ADDR_WIDTH"] > 32)
    await system.write("PROGRESS", 3)
    await system.write("STATUS", DONE)
    assert await system.read("STATUS") == bits("STATUS", "ERROR")  # for those spoilt pieces
    await system.write("STATUS", bits("STATUS", "ERROR"))
    assert await system.read("STATUS") == 0
    first = jobs.hashes(system.built)[0]
    await system.start(replace(first, config=first.config | bits("CONFIG", "SAVE")), by_dma=False)
    await system.send(b"less than a block")
    assert await system.wait_for() == FAILED
    for job in jobs.hashes(system.built):
        await system.check(job, b"")
        await system.check_by_register(job, b"", system.message(job, 40))


@bench_test
async def macs(ports: Ports, rng: Random) -> None:
    system, loaded = await System.started(ports.dut, rng), rng.randbytes(KEY_BYTES)
    await system.load(loaded, EVERY_USE)
    for job in jobs.macs(system.built):
        for _ in range(amount(1, 3)):
            await system.check(job.using("PORT"), system.key)
            await system.check(job.using("LOADED"), loaded)
        for data in (b"", system.message(job, 40)):
            await system.check_by_register(job.using("PORT"), system.key, data)


@bench_test
async def verified_tags(ports: Ports, rng: Random) -> None:
    """A right tag matches, one wrong bit does not, and the time is the same."""
    system = await System.started(ports.dut, rng, stalls=0)
    await system.write("IRQ_ENABLE", DONE)

    async def timed(job: Job, tag: bytes) -> tuple[int, int]:
        await system.write("TAG", tag + rng.randbytes(64 - len(tag)))
        began = now_ns()
        await system.start(job.verifying())
        await system.give("SOURCE_LAST", (0, 20))
        await RisingEdge(ports.dut.irq_o)
        return await system.read("STATUS"), now_ns() - began

    for job in (job.using("PORT") for job in jobs.macs(system.built) if job.can_verify):
        tag = job.answer(system.key, system.memory[:20])
        status, time = await timed(job, tag)
        assert status == MATCHED
        for at in {0, len(tag) - 1, *rng.sample(range(len(tag)), amount(0, 4))}:
            wrong = tag[:at] + bytes([tag[at] ^ 1 << rng.randrange(8)]) + tag[at + 1 :]
            found = await timed(job, wrong)
            assert found == (DONE, time), f"with byte {at} wrong, {found} and not {DONE, time}"
        data = system.message(job, 40)
        for by_dma, ending in ((True, "ABORT"), (False, "START")):
            assert await _verify(system, job, data, job.answer(system.key, data), by_dma) == MATCHED
            await system.write("CONFIG", 0xF)
            await system.command(ending)
            assert not await system.read("STATUS") & bits("STATUS", "MATCH")


@bench_test
async def ciphers(ports: Ports, rng: Random) -> None:
    system = await System.started(ports.dut, rng)
    loaded, plain = rng.randbytes(KEY_BYTES), rng.randbytes(KEY_BYTES)
    await system.load(loaded, EVERY_USE)
    for job in jobs.ciphers(system.built):
        await system.write("KEY", plain[MAC_KEY_BYTES:])
        for name, key in (("PORT", system.key), ("NONE", plain), ("LOADED", loaded)):
            await system.check(job.using(name), key)
        await system.write("KEY", 0)  # a part of that key, which only its own jobs mind
        await system.check_refusal(job)
        await system.check_by_register(job.using("PORT"), system.key, rng.randbytes(8))


@bench_test
async def pieces(ports: Ports, rng: Random) -> None:
    system = await System.started(ports.dut, rng, stalls=0.6)
    choices = jobs.hashes(system.built) + [job.using("PORT") for job in _keyed(system)]
    for _ in range(amount(8, 60)):
        await system.check(rng.choice(choices), system.key, rng.randint(2, 6))
    for job in (choices[0], *choices[-1:] * (not system.built["MASKED"])):
        data = rng.randbytes(1504)  # more than the queues hold
        assert await system.by_dma(job, data, job.answer(system.key, data), 2) == DONE


@bench_test
async def uses(ports: Ports, rng: Random) -> None:
    system = await System.started(ports.dut, rng)
    every = [job.using("PORT") for job in _keyed(system)]
    every += [job.verifying() for job in every if job.can_verify]
    for use in ALL_USES:
        await system.reset(use)
        assert not await system.try_write("PORT_USES", EVERY_USE)
        for job in every:
            if job.use != use:
                await system.check_refusal(job)
        for job in [job for job in every if job.use == use][:1]:
            if use == "VERIFY":
                assert await _verify(system, job, b"", job.answer(system.key, b"")) == MATCHED
            else:
                await system.check(job, system.key)
            await system.write("PORT_USES", 0)
            await system.command("RESET")
            await system.check_refusal(job)
    await system.reset(*ALL_USES, is_given_up=True)
    await system.check_refusal(every[0])


@bench_test
async def illegal_jobs(ports: Ports, rng: Random) -> None:
    system = await System.started(ports.dut, rng)
    for job in (job.using("PORT") for job in _keyed(system)):
        await system.check_refusal(job.using("LOADED"))  # the two together name no key
        for flag in ("SAVE", "RESTORE"):
            await system.check_refusal(replace(job, config=job.config | bits("CONFIG", flag)))
        if not job.can_verify:
            await system.check_refusal(job.verifying())
        elif job.output_bits:
            for size in (8, 120, 129, 520, 1 << 16 | 256):
                await system.check_refusal(replace(job, output_bits=size).verifying())
    for job in jobs.macs(system.built):
        await system.check_refusal(job)
    for job in jobs.hashes(system.built):
        await system.check_refusal(job.using("PORT"))
        await system.check_refusal(job.verifying())
    shake = bits("CONFIG", "HMAC", CORE="SHA3", MODE="SHAKE128")
    for config in (shake, KMAC | 6 << 4, KMAC + 1, bits("CONFIG", "HMAC", CORE="HIGHT")):
        await system.check_refusal(replace(job, config=config).using("PORT"))


@bench_test
async def loading(ports: Ports, rng: Random) -> None:
    system = await System.started(ports.dut, rng)
    job, old, new = _keyed(system)[0], rng.randbytes(KEY_BYTES), rng.randbytes(KEY_BYTES)
    await system.check_refusal(job.using("LOADED"))
    await system.load(old, EVERY_USE)
    await system.command("RESET")
    await system.check(job.using("LOADED"), old)

    *first, last = system.key_words(new)
    for word in first:
        assert await system.try_write(*word)
        assert not await system.try_write("LOADED_USES", EVERY_USE)
    await system.check_refusal(job.using("LOADED"))
    await system.check(job.using("PORT"), system.key)
    await system.start(job.using("PORT"))
    assert not await system.try_write(*last), "a key changed during a job"
    await system.command("ABORT")
    await system.wait_for()
    assert await system.try_write(*last)
    await system.write("LOADED_USES", bits("PORT_USES", job.use) | bits("LOADED_USES", "LOCK"))

    await system.write("LOADED_USES", bits("PORT_USES", job.use))
    await system.command("RESET")
    assert not await system.try_write(*last)
    assert not await system.try_write("LOADED_USES", EVERY_USE)
    await system.check(job.using("LOADED"), new)
    await system.write("LOADED_USES", 0)
    await system.check_refusal(job.using("LOADED"))
    await system.reset()
    await system.load(old, EVERY_USE)


@bench_test
async def claims(ports: Ports, rng: Random) -> None:
    system, dut = await System.started(ports.dut, rng), ports.dut
    job, loaded = _keyed(system)[0], rng.randbytes(KEY_BYTES)
    await system.check(job.using("PORT"), system.key)
    assert dut.m_axi_arprot.value == dut.m_axi_awprot.value == AxiProt.NONSECURE

    async def check_the_keys_are_out_of_reach() -> None:
        for name in ("PORT", "LOADED"):
            await system.check_refusal(job.using(name))
            assert not await system.try_write(f"{name}_USES", 0)
        assert not await system.try_write("LOADED_KEY", 0)

    await system.reset(*ALL_USES, "SECURE")
    assert not await system.try_write("CLAIM", 1)
    system.prot = SECURE_ACCESS
    await system.write("CLAIM", 1)
    await system.load(loaded, EVERY_USE | SECURE)
    assert not await system.try_write("LOADED_USES", EVERY_USE)
    await system.check(job.using("LOADED"), loaded)

    await system.start(job.using("PORT"), by_dma=False)
    assert not await system.try_write("CLAIM", 0)
    system.prot = AxiProt.NONSECURE
    for name in MAP:
        assert await system.try_read(name) is None and not await system.try_write(name, 7), name
    system.prot = SECURE_ACCESS
    await system.send(data := bytes(8))
    assert await system.receive(4) == job.answer(system.key, data)[:4]
    assert dut.m_axi_arprot.value == dut.m_axi_awprot.value == SECURE_ACCESS
    await system.command("RESET")
    await system.write("CLAIM", 0)
    await check_the_keys_are_out_of_reach()
    system.prot = AxiProt.NONSECURE
    await check_the_keys_are_out_of_reach()


@bench_test
async def bus_errors(ports: Ports, rng: Random) -> None:
    system = await System.started(ports.dut, rng)
    job = _keyed(system)[0].using("PORT")
    for _ in range(amount(2, 10)):
        edge, length = MEMORY_BYTES - rng.randrange(16), 8 * rng.randint(2, 40)
        for source, target in ((edge, 0), (0, edge)):
            await system.start(job)
            status = await system.transfer([(source, length)], [(target, length)])
            assert status == FAILED, f"a bus error from {source} to {target} was not reported"
            await system.check(job, system.key)
    if job.can_verify:  # the memory gives zeros with its error
        await system.write("TAG", job.answer(system.key, bytes(8)).ljust(64))
        await system.start(job.verifying())
        assert await system.transfer([(MEMORY_BYTES, 8)], []) == FAILED


@bench_test
async def stops(ports: Ports, rng: Random) -> None:
    """At any moment, a stop or a lost piece leaves a part of the answer at most, and no trace."""
    system = await System.started(ports.dut, rng, stalls=0.5)
    for _ in range(amount(8, 60)):
        job, target = rng.choice(_keyed(system)).using("PORT"), 0x9000 - rng.randrange(64)
        before = system.memory[target : target + 1000]
        answer = job.answer(system.key, system.memory[:400])
        await system.start(job)
        await system.give("TARGET_BYTES", (target, 1000))
        await system.give("SOURCE_LAST", (0, 400))
        await ClockCycles(ports.dut.aclk, rng.randrange(rng.choice((20, 400, 1200))))
        how = rng.choice(("ABORT", "RESET", "SOURCE_BYTES"))
        await (system.write(how, 1) if how in MAP else system.command(how))
        status, after = await system.wait_for(), system.memory[target : target + 1000]
        assert any(after == answer[:n] + before[n:] for n in range(len(answer) + 1))
        assert status == FAILED or after.startswith(answer)
        await system.check(job, system.key)


@bench_test
async def entropy(ports: Ports, rng: Random) -> None:
    system = await System.started(ports.dut, rng)
    job, keys = _keyed(system)[0].using("PORT"), ports.dut.u_keys
    await system.load(rng.randbytes(KEY_BYTES), EVERY_USE)
    seen: list[int] = []
    for count in range(2, 5):
        await system.check(job, system.key)
        assert system.entropy_words == 5 * count  # the next seed is gathered early
        seen += [
            int(keys.g_share[s][name].value) for s in (0, 1) for name in ("port_q", "loaded_q")
        ]
    assert len(set(seen)) == len(seen), "a key kept its shares"

    system.has_entropy = False
    await system.check(job, system.key)
    await system.start(job)
    await system.give("TARGET_BYTES", (0x9000, 64))
    await system.give("SOURCE_LAST", (0, 8))
    await ClockCycles(ports.dut.aclk, 2000)
    assert await system.read("STATUS") == bits("STATUS", "BUSY", "STARVED")
    system.has_entropy = True
    assert await system.wait_for() == DONE
    answer = job.answer(system.key, system.memory[:8])
    assert system.memory[0x9000 : 0x9000 + len(answer)] == answer


@bench_test
async def rates(ports: Ports, rng: Random) -> None:
    """Cycles from START to the interrupt, for 16 KiB from a memory that never stalls."""
    system, length, cycles = await System.started(ports.dut, rng, stalls=0), 16384, []
    await system.write("IRQ_ENABLE", DONE)
    for job in (jobs.hashes(system.built)[0], jobs.hmacs(system.built)[0].using("PORT")):
        await system.write("CONFIG", job.config | bits("CONFIG", "STREAM"))
        await system.write("OUTPUT_BITS", job.output_bits)
        began = now_ns()
        await system.command("START")
        await system.give("SOURCE_LAST", (1, length))
        await system.give("TARGET_BYTES", (0x9000, 64))
        await RisingEdge(ports.dut.irq_o)
        cycles.append(round((now_ns() - began) / CLOCK_NS))
        answer = job.answer(system.key, system.memory[1 : 1 + length])
        assert system.memory[0x9000 : 0x9000 + len(answer)] == answer
        findings.cases += 1
    findings.measured |= {"hash_cycles": cycles[0], "hmac_cycles": cycles[1]}
    if not design().module.overrides:  # the manual's promise is for the default parameters
        assert 0.8 * cycles[0] <= 26 * (length // 128 + 1) and cycles[1] <= 1.2 * cycles[0], cycles
