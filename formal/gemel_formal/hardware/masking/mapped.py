"""The masked cores' probing proofs on mapped netlists, where one LUT could join two shares."""

from collections.abc import Iterator

from gemel_base.designs.design import Design
from gemel_base.yosys import SYNTHESIZE
from gemel_formal.hardware.masking.masking_proofs import masked_cores, probing_proof
from gemel_formal.hardware.netlists import CELL_MODELS
from gemel_formal.proof import Proof, Tier

# A LUT stays one gate, so that every pin of it can glitch into its output, whatever its table.
_LUTS = """\
write_file luts.v <<END
module LUT4 #(parameter [15:0] INIT = 0) (input A, B, C, D, output Z);
  \\$lut #(.WIDTH(4), .LUT(INIT)) _TECHMAP_REPLACE_ (.A({D, C, B, A}), .Y(Z));
endmodule
module SB_LUT4 #(parameter [15:0] LUT_INIT = 0) (input I0, I1, I2, I3, output O);
  \\$lut #(.WIDTH(4), .LUT(LUT_INIT)) _TECHMAP_REPLACE_ (.A({I3, I2, I1, I0}), .Y(O));
endmodule
END
techmap -map luts.v"""


def _mapped(design: Design, family: str) -> str:
    """Every other cell becomes the gates of its simulation model, with nothing optimised."""
    return f"""\
{SYNTHESIZE[family]} -top {design.top}; stat
{_LUTS}
select {design.top}; write_rtlil -selected mapped.il; design -reset; read_rtlil mapped.il
read_verilog -defer -DNO_INCLUDES -DNO_ICE40_DEFAULT_ASSIGNMENTS {CELL_MODELS[family]}
hierarchy -check -top {design.top}; setattr -mod -unset whitebox =*; proc -noopt
delete t:$specify2 t:$specify3 t:$specrule; flatten; hierarchy -top {design.top} -purge_lib
opt_clean; dffunmap; techmap t:$lut %n"""


def proof_of(design: Design, family: str, tier: Tier) -> Proof:
    return probing_proof(design, tier, f"the {family} netlist", _mapped(design, family))


def proofs() -> Iterator[Proof]:
    for design, _ in masked_cores():
        for family in CELL_MODELS:
            is_usual = (design.name, family) == ("hight-masked", "ecp5")
            yield proof_of(design, family, Tier.DEFAULT if is_usual else Tier.ALL)
