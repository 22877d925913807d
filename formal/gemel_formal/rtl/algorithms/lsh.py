"""LSH's step and compression function, as the RTL proofs see them."""

from gemel_dv.designs.design import Design
from gemel_formal.engine.bits import Bits, Logic, constant, flatten, join, split
from gemel_formal.engine.netlist import Ports
from gemel_formal.rtl.contracts import HashContract
from gemel_formal.rtl.explore import Contract, Explorer, Ghost
from gemel_formal.rtl.step import Step, Values, word_width
from gemel_formal.rtl.stream.jobs import harness_files
from gemel_formal.spec.lsh import LSH
from gemel_formal.spec.word import to_bytes


def step(design: Design) -> Step:
    w = word_width(design, 16, tuple(LSH))

    def outputs(logic: Logic, ports: Values) -> Values:
        t, m, sc = (logic.words(ports[role], w) for role in ("state", "message", "constants"))
        return {"result": flatten(LSH[w].step(t, m, sc, ports["odd"][0]))}

    return Step(w, {"state": 16 * w, "message": 16 * w, "constants": 8 * w}, "odd", 0, outputs)


class LshCompress(HashContract):
    controls, blocks_held = ("valid",), 1

    def _write(self, old: Bits, new: Bits, strobes: Bits) -> Bits:
        return join(map(self.logic.select, strobes, split(new, 8), split(old, 8)))

    def request(self, finishing: bool, *data: Bits, inputs: Ports) -> Ghost:
        chain, block = data
        if finishing:
            chain, block = self.spec.lsh(chain, block), constant(0, len(block))
        else:
            chain = self._write(chain, inputs["chain"], inputs["chain_strobes"])
        block = self._write(block, inputs["block"], inputs["block_strobes"])
        return Ghost(bool(inputs["valid"][0]), (chain, block))


def contract(explorer: Explorer, design: Design) -> Contract:
    return LshCompress(explorer)


def stream_files(design: Design) -> dict[str, bytes]:
    lsh = LSH[design.parameters["WORD_WIDTH"]]
    size = 16 * lsh.width
    values = {bits: to_bytes(lsh.initial_value(bits))[::-1].hex() for bits in (224, 256, 384, 512)}
    lines = (f"localparam logic [{size - 1}:0] Iv{n} = {size}'h{iv};\n" for n, iv in values.items())
    files = harness_files("hash_contracts.sv", "hash_monitor.sv")
    return files | {"initial_values.svh": "".join(lines).encode()}


def kernel_primitive(design: Design) -> str:
    return f"lsh{design.width('chain') // 2}"


def request(chain: Bits, block: Bits) -> Ports:
    strobes = {"chain_strobes": (1,) * (len(chain) // 8), "block_strobes": (1,) * (len(block) // 8)}
    return {"chain": chain, "block": block, **strobes}
