"""The masked cores' probing proofs on mapped netlists, where one LUT could join two shares."""

from collections.abc import Iterator

from gemel_base.designs.design import Design
from gemel_base.yosys import SYNTHESIZE
from gemel_formal.hardware.masking.masking_proofs import masked_cores, probing_proof
from gemel_formal.hardware.netlists import CELL_MODELS, with_cell_models
from gemel_formal.proof import Proof, Tier

MODELS = CELL_MODELS | {"xc7": "+/xilinx/cells_sim.v"}
_TIERS = {("hight-masked", "ecp5"): Tier.DEFAULT, ("hight-masked", "xc7"): Tier.DEFAULT}
# Each LUT cell's parameter for its table, its inputs from the lowest, and its output.
_LUTS = {
    "ecp5": {"LUT4": ("INIT", "A B C D", "Z")},
    "ice40": {"SB_LUT4": ("LUT_INIT", "I0 I1 I2 I3", "O")},
    "xc7": {f"LUT{n}": ("INIT", " ".join(f"I{i}" for i in range(n)), "O") for n in range(1, 7)},
}


def _whole_luts(family: str) -> Iterator[str]:
    """A LUT stays one gate, so that every pin can glitch into its output, whatever its table."""
    for cell, (table, inputs, output) in _LUTS[family].items():
        pins = inputs.split()
        yield (
            f"module {cell} #(parameter [{2 ** len(pins) - 1}:0] {table} = 0) "
            f"(input {', '.join(pins)}, output {output}); "
            f"\\$lut #(.WIDTH({len(pins)}), .LUT({table})) _TECHMAP_REPLACE_ "
            f"(.A({{{', '.join(reversed(pins))}}}), .Y({output})); endmodule"
        )


def _mapped(design: Design, family: str) -> str:
    """Every other cell becomes the gates of its simulation model, with nothing optimised."""
    luts = "\n".join(_whole_luts(family))
    return f"""\
{SYNTHESIZE[family]} -top {design.top}; stat
write_file luts.v <<END
{luts}
END
techmap -map luts.v
select {design.top}; write_rtlil -selected mapped.il
{with_cell_models(design.top, "mapped.il", MODELS[family], "proc -noopt")}
opt_clean; dffunmap; techmap t:$lut %n"""


def proof_of(design: Design, family: str, tier: Tier) -> Proof:
    return probing_proof(design, tier, f"the {family} netlist", _mapped(design, family))


def proofs() -> Iterator[Proof]:
    for design, _ in masked_cores():
        for family in MODELS:
            yield proof_of(design, family, _TIERS.get((design.name, family), Tier.ALL))
