"""Verilog that tools read differently is refused at its line, and its plain twin is not."""

import pytest

from gemel_base.designs.configs import configs
from gemel_base.designs.file_lists import FileSet
from gemel_base.designs.loading import module_of
from gemel_formal.described.ambiguity import refuse_ambiguity
from gemel_formal.engine.verdicts import NotProved

HEADER = """module m (input clk, input rst, input [1:0] s, input [7:0] a, b, output logic [7:0] y);
logic [7:0] t, u;
"""
USES_B = "function [7:0] f(input [7:0] x); f = x ^ b; endfunction\n"


def check(folder, body, **defines):
    (folder / "m.sv").write_text(f"{HEADER}{body}\nendmodule\n")
    refuse_ambiguity(module_of("m", FileSet([folder / "m.sv"], defines=defines), {}))


# The fault is on the line that has the mark /*!*/.
REFUSED = {
    "a wait": [
        "always @(posedge clk) begin y <= a;\n/*!*/ @(posedge clk); y <= b; end",
        "always @(posedge clk) begin\n/*!*/ wait (rst); y <= b; end",
        "always @(posedge clk)\n/*!*/ #1 y <= a;",
        "always @(posedge clk) begin\n/*!*/ t = #1 a; y <= b; end",
        "always begin\n/*!*/ @(posedge clk) y <= a; end",
        "task go;\n/*!*/ @(posedge clk) y <= a; endtask\nalways @(posedge clk) go;",
        "initial begin\n/*!*/ #20 y = 1; end",
    ],
    "ignores this event control": ["always @(posedge clk) y <= /*!*/ @(posedge clk) a;"],
    "at most 4 ns": [
        "always @(posedge clk) y <= /*!*/ #25 a;",
        "/*!*/ assign #(1, 25) y = a;",
        "always @(posedge clk) y <= /*!*/ #1us a;",
        "/*!*/ wire [7:0] #30 w; assign w = a, y = w;",
    ],
    "means nothing to synthesis": [
        "always @(posedge clk)\n/*!*/ fork t <= a; y <= t; join",
        "always @(posedge clk) begin y <= a;\n/*!*/ force y = b; end",
    ],
    "iff": ["/*!*/ always @(posedge clk iff rst) y <= a;"],
    "sensitivity list lacks": [
        "always @(a)\n/*!*/ y = a ^ b;",
        "always @(a[3:0])\n/*!*/ y = a;",
        "always @(a) begin t <= a;\n/*!*/ y <= t; end",
        "always_comb begin t <= a;\n/*!*/ y <= t; end",
        f"/*!*/ {USES_B}always @* y = f(a);",
        f"/*!*/ {USES_B}assign y = f(a);",
        f"/*!*/ {USES_B}wire [7:0] w = f(a); assign y = w;",
    ],
    "an operator in a sensitivity": ["/*!*/ always @(a | b) y = a & b;"],
    "never runs": ["/*!*/ always @* y = 1;"],
    "read before": [
        "always_comb begin\n/*!*/ y = t; t = a; end",
        "always @* begin if (rst) t = a;\n/*!*/ y = t; if (!rst) t = b; end",
        "always_comb begin y[7] = a[0]; for (int i = 0; i < 7; i++)\n/*!*/ y[i] = y[i+1]; end",
        "always_comb begin case (s) 0, 1, 2: t = a; endcase\n/*!*/ y = t; t = b; end",
        "always_comb begin t[s] = 1;\n/*!*/ y = t; t = b; end",
    ],
    "signed index": ["logic [7:0] words [4]; /*!*/ assign y = words[$signed(s)];"],
    "takes this value once": ["/*!*/ logic [7:0] v = a ^ b; assign y = v;"],
    "simulators race": [
        "always @(posedge clk) /*!*/ t = a;\nalways @(posedge clk) y <= t;",
        "always @(posedge clk) begin /*!*/ t = a;\ny <= u; end assign u = ~t;",
    ],
    "registers race": [
        "wire late; /*!*/ assign #1 late = clk;\nalways @(posedge late) y <= a;",
        "reg late; /*!*/ always @* late <= clk;\nalways @(posedge late) y <= a;",
    ],
    "asynchronous reset to b": [
        "always @(posedge clk or posedge rst)\n/*!*/ if (rst) y <= b; else y <= a;"
    ],
    "other events": [
        "/*!*/ always @(posedge clk, posedge rst, posedge s[0])\n"
        "if (rst) y <= 0; else if (s[0]) y <= 1; else y <= a;"
    ],
    "is a parallel_case": [
        "always @* casez (s) /*!*/ // synopsys parallel_case\n"
        "2'b1?: y = a; 2'b?1, 0: y = b; endcase",
        "always @* case (1'b1) /*!*/ /* synthesis parallel_case */\ns[0]: y = a; s[1]: y = b;"
        "default: y = 0; endcase",
    ],
    "is a full_case": [
        "always @* begin y = 0; case (s) /*!*/ //SYNOPSYS FULL_CASE\n0, 1: y = a; endcase end"
    ],
    "in a comment lets": ["assign y = a; /*!*/ // synthesis read_comments_as_HDL on"],
    "obeys .. init": ["/*!*/ (* init = 1 *) logic v; assign y = a;"],
    "translate_off hides it": [
        "always @* begin y = a; // synopsys translate_off\n/*!*/ y = b;\n"
        "// synopsys translate_on\nend",
        "always @* begin y = a; /* pragma synthesis_off */ /*!*/ y = b;"
        "/* pragma synthesis_on */ end",
    ],
    "reads other code": [
        "`ifdef SYNTHESIS\n/*!*/ assign y = a;\n`else\nassign y = b;\n`endif",
        "always @* begin y = a;\n`ifdef VERILATOR\n/*!*/ y = b;\n`endif\nend",
        "always @* begin y = a;\n`ifdef YOSYS\n/*!*/ y = b;\n`endif\nend",
        "always @* begin y = a;\n`ifndef __slang__\n/*!*/ y = b;\n`endif\nend",
        "`ifdef __ICARUS__\n`define K 1\n`else\n`define K 0\n`endif\n/*!*/ assign y = a + `K;",
        "always @* begin y = a;\n`ifndef SYNTHESIS\n/*!*/ if (rst)\n`endif\ny = b; end",
        "task go; y = b; endtask always @* begin y = a;\n`ifdef VCS\n/*!*/ go;\n`endif\nend",
        "always @(posedge clk) begin\n`ifndef SYNTHESIS\n/*!*/ @(posedge clk);\n`endif\n"
        "y <= a; end",
    ],
    "assertion changes": [
        "function bit bump; y = b; return 1; endfunction\n"
        "always @(a, b) begin y = a; /*!*/ assert (bump()); end"
    ],
}

ACCEPTED = [
    "always @(posedge clk or posedge rst) if (rst) y <= #1 0; else y <= #1 a;",
    "always @(a or b) begin t = a; y = t ^ b; end",
    "always @(a, t) begin t <= a; y <= t; end",
    "always @(a[3:0]) y = a[3:0];",
    f"{USES_B}always_comb y = f(a);",
    f"{USES_B}always @(a or b) y = f(a);",
    "always_comb begin y[0] = a[0]; for (int i = 1; i < 8; i++) y[i] = y[i-1] ^ a[i]; end",
    "integer i, k; always @* begin for (i = 0; i < 8; i = i + 1) begin k = 7 - i; t[k] = a[i]; end"
    " y = t; t = 0; end",
    "always_comb begin foreach (t[i]) t[i] = a[i]; t += b; y = t; end",
    "always_comb begin int i; i = 0; while (i < 8) begin t[i] = a[i]; i += 1; end"
    " t = ~t; y = t; end",
    "always_comb begin casez (s) 2'b0?: t = a; 2, 3: t = b; endcase t = ~t; y = t; end",
    "always_comb y[0] = y[1]; always_comb y[1] = a[0];",
    "always @(posedge clk) begin t = a ^ t; y <= t; end",
    "always @(posedge clk) t = a; assign y = t;",
    "integer i; always @(posedge clk) for (i = 0; i < 8; i++) t[i] <= a[i];\n"
    "always @(posedge clk) for (i = 0; i < 8; i++) y[i] <= t[i];",
    "always @* case (s) // synopsys full_case parallel_case\n0, 1: y = a; 2, 3: y = b; endcase",
    "// Synthesis makes one adder of this.\nassign y = a + b;",
    "if (0) begin : never always @(a) y = b; end else assign y = a;",
    "assign y = a; initial begin #100 $display(y); $finish; end",
    "assign y = a;\n`ifndef SYNTHESIS\nassert property (@(posedge clk) y == a);\n`endif",
    "assign y = a;\n`ifdef FORMAL\nreg past = 0; always @(posedge clk) begin past <= 1;"
    " for (int i = 0; i < 8; i++) if (past) assert (y[i] == a[i]); end\n`endif",
    "always @(posedge clk) if (rst) y <= a;\n// synthesis translate_off\nelse $error(b);\n"
    "// synthesis translate_on",
    "`ifdef VERILATOR\nassign y = a;\n`else\nassign y = a;\n`endif",
]


@pytest.mark.parametrize(
    ("cause", "body"), [(cause, body) for cause, bodies in REFUSED.items() for body in bodies]
)
def test_refused(tmp_path, cause, body):
    line = (HEADER + body).partition("/*!*/")[0].count("\n") + 1
    with pytest.raises(NotProved, match=rf"^{tmp_path}/m.sv:{line}: .*{cause}"):
        check(tmp_path, body)


@pytest.mark.parametrize("body", ACCEPTED)
def test_accepted(tmp_path, body):
    check(tmp_path, body)


def test_a_description_may_settle_a_tools_macro(tmp_path):
    check(tmp_path, REFUSED["reads other code"][0], SYNTHESIS="1")


def test_a_file_that_only_one_tool_includes_is_read(tmp_path):
    (tmp_path / "quartus.svh").write_text("y = b;\n")
    body = 'always @* begin y = a;\n`ifdef ALTERA_RESERVED_QIS\n`include "quartus.svh"\n`endif\nend'
    with pytest.raises(NotProved, match=r"quartus.svh:1: Quartus reads other code"):
        check(tmp_path, body)


def test_gemels_own_modules_have_one_reading():
    for module in {row.description.top: row for row in configs()}.values():
        refuse_ambiguity(module.design().module)
