"""The contract of one lane, and a stand-in for the ring that holds only that."""

from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.module import Module
from gemel_formal.hardware.contracts.contract import model
from gemel_formal.spec.lsh import LSH
from gemel_formal.spec.word import to_bytes

LANES = 4


def lane_contract() -> Module:
    lsh = LSH[32]
    values = {f"IV{n}": f"512'h{to_bytes(lsh.initial_value(n))[::-1].hex()}" for n in (224, 256)}
    return model("lsh_lane_contract", **values)


def lane_stand_in(ring: Design) -> dict[str, bytes]:
    stand_in = Path(__file__).with_name("stand_in.sv")
    return {**lane_contract().sources.files, stand_in.name: stand_in.read_bytes()}
