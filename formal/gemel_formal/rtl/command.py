"""`make prove-step`: prove the user's own combinational step or round."""

import re
from pathlib import Path

from gemel_formal.engine.netlist import Netlist
from gemel_formal.proof import NotProved, Proof
from gemel_formal.rtl.step import SHAPES, port_map, prove_step
from gemel_formal.runner import WORK, attempt, empty_folder
from tools import variables
from tools.command import UsageError, run_main

_NAME = r"[A-Za-z_][\w$]*"


def _pairs(variable: str, value_pattern: str) -> dict[str, str]:
    items = re.findall(r"[^\s,]+", variables.text(variable))
    for item in items:
        if not re.fullmatch(f"{_NAME}={value_pattern}", item):
            raise UsageError(f"{variable} holds {item!r}; write NAME=VALUE")
    return dict(item.split("=") for item in items)


def _sources() -> list[Path]:
    if not (files := variables.files("RTL")):
        raise UsageError("set RTL to your source files, packages first")
    return files


def _algorithm(netlist: Netlist, result_port: str) -> str:
    if name := variables.text("ALG").lower().replace("_", "-"):
        if name not in SHAPES:
            raise UsageError(f"ALG must be one of {', '.join(SHAPES)}")
        return name
    width = len(
        netlist.outputs.get(result_port) or max(netlist.outputs.values(), key=len, default=[])
    )
    for name, shape in SHAPES.items():
        if shape.inputs["state"] == width:
            return name
    raise UsageError(f"no algorithm has a state of {width} bits; set ALG and MAP")


def main() -> int:
    top, given = variables.text("TOP"), _pairs("MAP", _NAME)
    if not re.fullmatch(_NAME, top):
        raise UsageError("set TOP to the name of your module")
    try:
        netlist = Netlist(
            _sources(), top, _pairs("PARAMS", r"\w+"), empty_folder(WORK / "user/rtl")
        )
    except NotProved as error:
        raise UsageError(str(error)) from None
    if netlist.flops:
        raise UsageError(
            f"{top} holds the register {netlist.flops[0].name}; it must be combinational"
        )
    algorithm = _algorithm(netlist, given.get("result", "state_o"))
    shape = SHAPES[algorithm]
    ports = port_map(netlist, shape, given)
    for switch, default in shape.switches.items():
        if switch not in ports:
            print(f"{top} has no port for `{switch}`: proving it for {switch} = {default}")
    name = f"equals the specification's {algorithm} step"
    result = attempt(
        Proof("user", name, top, lambda folder: prove_step(netlist, shape, ports, folder))
    )
    print(result)
    return not result.passed


if __name__ == "__main__":
    run_main(main)
