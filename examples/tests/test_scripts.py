"""Designs that a script drives."""

import re

import pytest

APB = """module bridge (input logic clk, rst_n, PSEL, PENABLE, PWRITE, input logic [5:0] PADDR,
    input logic [31:0] PWDATA, output logic [31:0] PRDATA, output logic PREADY, PSLVERR);
  always_ff @(posedge clk) PREADY <= PSEL && PENABLE && !PREADY;
  assign PSLVERR = 1'b0;
  register_file u (.clk, .rst_n, .write(PSEL && PENABLE && PWRITE && PREADY),
    .write_address(PADDR), .write_data(PWDATA), .read_address(PADDR), .read_data(PRDATA));
endmodule
"""
WISHBONE = """module bridge (input logic clk, rst_n, wb_cyc_i, wb_stb_i, wb_we_i,
    input logic [3:0] wb_adr_i, input logic [31:0] wb_dat_i, output logic [31:0] wb_dat_o,
    output logic wb_ack_o);
  always_ff @(posedge clk) wb_ack_o <= wb_cyc_i && wb_stb_i && !wb_ack_o;
  register_file u (.clk, .rst_n, .write(wb_ack_o && wb_we_i), .write_address({wb_adr_i, 2'b0}),
    .write_data(wb_dat_i), .read_address({wb_adr_i, 2'b0}), .read_data(wb_dat_o));
endmodule
"""
# A sponge that takes padded blocks of 16 bytes, and is cleared by a command.
SPONGE = """module sponge (input logic clk, rst, clear, write, input logic [127:0] block,
    output logic idle, output logic [63:0] digest);
  logic [1599:0] state;
  assign digest = state[63:0];
  gemel_keccak_permute u (.clk_i(clk), .clear_i(rst || clear), .valid_i(write), .absorb_i(1'b1),
    .block_i(1600'(block)), .permute_i(1'b1), .ready_o(), .idle_o(idle), .state_o(state));
endmodule
"""
SPONGE_SCRIPT = """def drive(host, data):
    host.set(clear=0, write=0)
    host.tick(clear=1)
    for block in host.padded(data).words(128):
        host.pause()
        host.when("idle", write=1, block=block)
    return host.wait("idle")["digest"]
"""
SPONGE_DESCRIPTION = """computes = "keccak"
rate = 128
output_bytes = 8
lengths = [15, 16]
sources = ["sponge.sv"]
top = "sponge"
script = "sponge.py"
ports = { clock = "clk", reset = "rst" }
"""


def test_one_script_drives_the_proof_and_the_simulation(project):
    output = project.dv("prove peripheral.toml")
    assert "proved for any number of operations and every pause" in output
    assert "At rest: s_awvalid = 0" in output
    project.dv("cosim peripheral.toml --simulator icarus --quick")
    project.edit("register_file.sv", "i < 6", "i < 5")
    project.dv("cosim peripheral.toml --simulator icarus --quick", passes=False)


STUCK = "else if (polled) s_rdata[0] <= 1;"
LATE = """logic polled;
  logic [5:0] idle;
  always_ff @(posedge aclk) idle <= write || !aresetn ? 0 : idle + 1;
"""


@pytest.mark.parametrize(
    ("right", "wrong", "verdict"),
    [
        ("{write, write,", "{!s_bvalid, write,", "never comes"),  # if the address comes first
        (
            "<= read_data;",
            "<= read_data; else s_rdata[9] <= 0;",
            "s_rdata has",
        ),  # if the host is slow to take it
        ("s_bvalid && !s_bready", "1'b0", "s_bvalid never comes"),
        ("2'b00}", "{2{idle == 40}}}", "s_bresp is not 0"),
        (".write_data(s_wdata)", ".write_data(s_wdata ^ 32'(idle == 60))", "s_rdata has"),
        # The polling ends only if the host does not pause.
        (
            "s_rdata <= read_data;",
            f"{{s_rdata, polled}} <= {{read_data, s_araddr[5]}}; {STUCK}",
            "never",
        ),
    ],
)
def test_a_fault_that_needs_a_pause_is_refuted(project, right, wrong, verdict):
    project.edit("peripheral.sv", "  assign write", f"  {LATE}  assign write")
    project.edit("peripheral.sv", right, wrong)
    project.edit("peripheral.toml", "script", "cycle_limit = 200\nscript")
    output = project.dv("prove peripheral.toml", passes=False)
    assert re.search(f"REFUTED .*{verdict}", output)
    assert project.replay(output) != 0


ON_WISHBONE = (WISHBONE, 'host.wishbone("wb_", word_addresses=True)', 1)


def bridged(project, bridge, bus, step):
    (project.path / "peripheral.sv").write_text(bridge)
    project.edit("peripheral.py", 'host.axi_lite("s_")', bus)
    for call, word in (("write(", 8), ("poll(", 8), ("read(", 6)):
        project.edit("peripheral.py", f"{call}{4 * word}", f"{call}{step * word}")
    for right, wrong in (
        ('top = "peripheral', 'top = "bridge'),
        ("aclk", "clk"),
        ("aresetn", "rst_n"),
    ):
        project.edit("peripheral.toml", right, wrong)


@pytest.mark.parametrize("bus", [(APB, "host.apb()", 4), ON_WISHBONE], ids=["apb", "wishbone"])
def test_the_other_buses(project, bus):
    bridged(project, *bus)
    project.dv("prove peripheral.toml")
    project.edit("register_file.sv", "32'(busy)", "32'b0")
    assert "REFUTED" in project.dv("prove peripheral.toml", passes=False)


@pytest.mark.parametrize("port", ["wb_err_o", "wb_rty_o"])
def test_wishbones_error_comes_in_place_of_its_ack(project, port):
    bridged(project, *ON_WISHBONE)
    error = f"assign {port} = wb_stb_i && wb_we_i && wb_adr_i == 8 && !wb_ack_o;"
    project.edit("peripheral.sv", "wb_ack_o);", f"wb_ack_o, {port});\n{error}")
    output = project.dv("prove peripheral.toml", passes=False)
    assert re.search(f"REFUTED .*{port} is not 0", output)
    project.edit("peripheral.sv", "== 8", "== 9")
    project.dv("prove peripheral.toml")


@pytest.mark.long
def test_a_host_may_do_the_padding(project):
    for suffix, text in (("sv", SPONGE), ("py", SPONGE_SCRIPT), ("toml", SPONGE_DESCRIPTION)):
        (project.path / f"sponge.{suffix}").write_bytes(
            text.replace("\n", "\r\n").encode("utf-8-sig")
        )
    assert "proved for lengths of 15, 16 bytes, any number" in project.dv("prove sponge.toml")
    project.dv("cosim sponge.toml --simulator icarus --quick")
    project.edit("sponge.py", "host.padded(data)", '(data + b"\\x01").ljust(16, b"\\0")')
    assert "REFUTED a message of 15 bytes" in project.dv("prove sponge.toml", passes=False)


def test_a_forgotten_strobe_is_named(project):
    project.edit("peripheral.sv", "s_arvalid);", "s_arvalid) && !hold;")
    project.edit("peripheral.sv", "aclk,", "aclk, hold,")
    output = project.dv("prove peripheral.toml", passes=False)
    assert "s_rvalid in cycle 16 depends on the input hold" in output


# The upper byte of `go` should not matter, and does.
CARELESS = """module careless (input clk, rst_n, input [15:0] go, input [127:0] k, input [63:0] pt,
    output busy, output [63:0] ct);
  cipher u (.clk, .rst_n, .test_mode(1'b0), .go(go[0]), .k, .pt(pt ^ 64'(go[15:8])), .busy,
    .finished(), .ct);
endmodule
"""
CARELESS_SCRIPT = """def drive(host, key, block):
    host.set(go=0)
    host.set(k=key[::-1], pt=block[::-1])
    START
    return host.wait("!busy")["ct"][::-1]
"""


@pytest.mark.long
@pytest.mark.parametrize("verb", ["tick(", "when('!busy', "])
def test_a_value_at_rest_does_not_fill_free_bytes(project, verb):
    (project.path / "peripheral.sv").write_text(CARELESS)
    project.edit("peripheral.toml", 'top = "peripheral', 'top = "careless')
    project.edit("peripheral.toml", "aclk", "clk")
    project.edit("peripheral.toml", "aresetn", "rst_n")
    script = CARELESS_SCRIPT.replace("START", f"host.{verb}go=(key[:0] + b'\\1').ljust(2))")
    (project.path / "peripheral.py").write_text(script)
    output = project.dv("prove peripheral.toml", passes=False)
    assert "REFUTED" in output and project.replay(output) != 0
    project.edit("peripheral.py", "ljust(2)", "ljust(2, b'\\0')")
    project.dv("prove peripheral.toml")
