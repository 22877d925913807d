"""LSH's step and compression function, as the RTL proofs see them."""

from collections.abc import Iterator

from gemel_dv.designs.design import Design
from gemel_dv.designs.interfaces import Interface
from gemel_formal.described.trials import Fresh, Trial, Values, index_of
from gemel_formal.engine.bits import Bits, Logic, constant, flatten, from_bytes, join
from gemel_formal.engine.netlist import Ports
from gemel_formal.primitives import Primitives
from gemel_formal.rtl.contracts import Contract, SerialContract, model
from gemel_formal.rtl.stream.jobs import harness_files
from gemel_formal.spec.hashes import LshHash
from gemel_formal.spec.lsh import LSH
from gemel_formal.spec.word import to_bytes


def step_trials(design: Design, logic: Logic, fresh: Fresh) -> Iterator[Trial]:
    w = design.description.interface.word_bits
    data = {"state": fresh(16 * w), "message": fresh(16 * w)}
    constants = [join(constant(word, w) for word in row) for row in LSH[w].constants()]
    if design.is_gemels:
        constants = [fresh(8 * w)] * 2
    for j, row in enumerate(constants):
        if design.description.has_step(j):
            t, m, sc = (logic.words(bits, w) for bits in (*data.values(), row))
            operands = data | {"constants": row, "odd": (j % 2,)} | index_of(design, j)
            yield Trial(f"step {j}", operands, {"result": flatten(LSH[w].step(t, m, sc, j % 2))})


def step_scope(design: Design) -> str:
    steps = design.description.steps
    return f"every {'' if steps == 'all' else f'{steps} '}step, each with its own constants"


def operation(interface: Interface, spec: Primitives, operands: Values) -> Bits:
    return spec.lsh(operands["chain"], operands["block"])


def message(interface: Interface, spec: Primitives, operands: Values, bits: int) -> Bits:
    return LshHash(spec.logic, spec.lsh, interface.word_bits, bits).digest(operands["data"])


def contract(design: Design) -> Contract:
    w, phases = design.width("chain") // 16, 8 // design.parameters["MIX_UNITS"]
    # With fewer than eight Mix units, the final MsgAdd takes as long as a step.
    cycles = LSH[w].steps if phases == 1 else (LSH[w].steps + 1) * phases
    return Contract(
        model("lsh_contract", "hash_timing", W=w, CYCLES=cycles),
        lambda spec, argument: spec.lsh(argument[: 16 * w], argument[16 * w :]),
        ("valid",),
    )


def serial_contract(design: Design) -> SerialContract:
    def digest_bits(settings: Ports) -> int:
        return (256, 224)[settings["short"][0]]

    def argument(logic: Logic, chain: Bits, block: Bits, settings: Ports) -> Bits:
        return (chain or from_bytes(to_bytes(LSH[32].initial_value(digest_bits(settings))))) + block

    def digest(logic: Logic, chain: Bits, settings: Ports) -> Bits:
        return logic.bit_xor(chain[:256], chain[256:])[: digest_bits(settings)]

    return SerialContract(
        model("serial_contract", CLEAR_CYCLES=129, BLOCK_CYCLES=1728, BYTE_CYCLES=7),
        lambda spec, argument: spec.lsh(argument[:512], argument[512:]),
        ("short",),
        block_bytes=128,
        argument=argument,
        result=digest,
    )


def stream_files(design: Design) -> dict[str, bytes]:
    if design.is_serial:
        return harness_files("serial_hash_monitor.sv")
    lsh = LSH[design.parameters["WORD_WIDTH"]]
    size = 16 * lsh.width
    values = {bits: to_bytes(lsh.initial_value(bits))[::-1].hex() for bits in (224, 256, 384, 512)}
    lines = (f"localparam logic [{size - 1}:0] Iv{n} = {size}'h{iv};\n" for n, iv in values.items())
    files = harness_files("hash_monitor.sv")
    return files | {"initial_values.svh": "".join(lines).encode()}


def kernel_primitive(design: Design) -> str:
    return f"lsh{design.width('chain') // 2}"


def request(chain: Bits, block: Bits) -> Ports:
    strobes = {"chain_strobes": (1,) * (len(chain) // 8), "block_strobes": (1,) * (len(block) // 8)}
    return {"chain": chain, "block": block, **strobes}
