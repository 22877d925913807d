"""Each primitive's contract. contract.py says what one is."""

from typing import Protocol

from gemel_base.designs.design import Design
from gemel_base.designs.wiring import Wire
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.hardware.contracts import hight, keccak, lsh
from gemel_formal.hardware.contracts.contract import Contract, SerialContract


class Contracts(Protocol):
    def contract(self, design: Design) -> Contract: ...

    def serial_contract(self, design: Design) -> SerialContract: ...


_CONTRACTS: dict[str, Contracts] = {"hight": hight, "keccak": keccak, "lsh": lsh}


def contract_of(primitive: Design) -> Contract:
    code = primitive.for_algorithm(_CONTRACTS)
    contract = code.serial_contract(primitive) if primitive.is_serial else code.contract(primitive)
    for role, wires in primitive.roles.items():
        port, width = wires[0].port, contract.model.ports[role].width
        if tuple(wires) != (Wire(port, 0, width),) or primitive.module.ports[port].width != width:
            raise NotProved(f"{primitive.port(role)} does not fit {contract.model.top}'s {role}")
    return contract
