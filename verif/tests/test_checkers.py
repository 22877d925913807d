"""Each rule of the bindable checkers fires on a trace that breaks it, and on no other."""

import re
import subprocess

import pytest

from gemel_base.designs.elaboration import elaborate
from gemel_base.designs.sources import gather
from gemel_base.workspace import ROOT
from gemel_verif import lint

CORE, ACCEL, SUBSYSTEM = TOPS = [f"gemel_{top}_checker" for top in ("core", "accel", "subsystem")]

# A trace is its cycles after a reset. A cycle names the ports that are not zero.
IDLE = "idle_o cfg_ready_o"
START = f"{IDLE} cfg_valid_i"
OFFER = "s_axis_tvalid s_axis_tkeep=255"
BEAT = f"{OFFER} s_axis_tready"
ANSWER = "m_axis_tvalid m_axis_tkeep=255"
TAKEN = "m_axis_tvalid m_axis_tready"
WRITE = "s_axil_awvalid s_axil_awready s_axil_wvalid s_axil_wready"
READ = "s_axil_arvalid s_axil_arready"
DATA_IN, DATA_LAST, COMMAND = (f"{WRITE} s_axil_awaddr={at}" for at in (0x30, 0x34, 0x0C))
ASK = "m_axi_arvalid m_axi_arready"
BURST = "m_axi_awvalid m_axi_awready m_axi_wvalid"
WORD, LAST_WORD = "m_axi_wvalid m_axi_wready", "m_axi_wvalid m_axi_wready m_axi_wlast"

LEGAL = [
    (CORE, [START, f"{OFFER} s_axis_tdata=5", f"{BEAT} s_axis_tdata=5", ANSWER, ANSWER]),
    (CORE, [START, "s_axis_tvalid s_axis_tlast s_axis_tdata=1", "s_axis_tvalid s_axis_tlast"]),
    (CORE, [f"{IDLE} {OFFER}", IDLE]),
    (ACCEL, [DATA_LAST, "s_axil_bvalid s_axil_bready", f"{READ} s_axil_araddr=12"]),
    (ACCEL, [f"{DATA_IN} s_axil_wstrb=15 busy_q", "s_axil_bvalid"]),
    (SUBSYSTEM, [f"{ASK} m_axi_araddr=4080 m_axi_arlen=1", "m_axi_rvalid", "m_axi_rvalid"]),
    (SUBSYSTEM, [f"{BURST} m_axi_awlen=1", WORD, LAST_WORD, "m_axi_bvalid"]),
]
BROKEN = {
    "valid fell before the handshake": (CORE, [START, OFFER, ""]),
    "the payload changed before the handshake": (CORE, [START, ANSWER, f"{ANSWER} m_axis_tdata"]),
    "an input beat's tkeep or tuser is malformed": (CORE, [START, f"{BEAT} s_axis_tuser"]),
    "an output beat's tkeep is malformed": (CORE, [START, f"{TAKEN} m_axis_tkeep=5 m_axis_tlast"]),
    "the error flag is not on an empty last beat": (CORE, [START, f"{ANSWER} m_axis_tuser"]),
    "the output is not zero between beats": (CORE, [START, "m_axis_tlast"]),
    "an output byte that is not kept is not zero": (CORE, [START, "m_axis_tdata"]),
    "the core left idle with no configuration": (CORE, [IDLE, ""]),
    "an idle core refuses a configuration": (CORE, ["idle_o"]),
    "the core is idle with work in hand": (CORE, [START, IDLE]),
    "the core takes input with no configuration": (CORE, [f"{IDLE} s_axis_tready"]),
    "the core does not drain an aborted packet": (CORE, [START, BEAT, "abort_i", ""]),
    "a write's address and data were taken apart": (ACCEL, ["s_axil_wvalid s_axil_wready"]),
    "a response has no request": (ACCEL, ["s_axil_rvalid"]),
    "a request was taken before the last was answered": (ACCEL, [READ, READ]),
    "a response is neither OKAY nor SLVERR": (ACCEL, [READ, "s_axil_rvalid s_axil_rresp=1"]),
    "a response is late": (ACCEL, [READ, *[""] * 1024]),
    "a request is taken late": (ACCEL, ["s_axil_arvalid"] * 1028),
    "no register takes an access of that kind at that address": (
        ACCEL,
        [f"{WRITE} s_axil_wstrb=15"],
    ),
    "a DATA register was used with no job, or in a stream job": (
        ACCEL,
        [f"{READ} s_axil_araddr=56 busy_q streaming_q"],
    ),
    "a DATA register was written without all four strobes": (
        ACCEL,
        [f"{DATA_IN} s_axil_wstrb=3 busy_q"],
    ),
    "DATA_LAST was written with LAST_BITS over 32": (
        ACCEL,
        [f"{DATA_LAST} s_axil_wstrb=15 busy_q last_bits_q=33"],
    ),
    "START was written during a job": (ACCEL, [f"{COMMAND} s_axil_wstrb=1 s_axil_wdata=1 busy_q"]),
    "a DATA access waited for a core in vain": (ACCEL, [READ, "refused"]),
    "the subsystem refused an access": (SUBSYSTEM, [READ, "s_axil_rvalid s_axil_rresp=2"]),
    "a burst does not begin at a whole word": (SUBSYSTEM, [f"{ASK} m_axi_araddr=4"]),
    "a burst crosses a 4 KiB boundary": (SUBSYSTEM, [f"{ASK} m_axi_araddr=4088 m_axi_arlen=1"]),
    "read data has no request": (SUBSYSTEM, [ASK, "m_axi_rvalid", "m_axi_rvalid"]),
    "a burst's words do not go with its address": (SUBSYSTEM, ["m_axi_awvalid"]),
    "wlast is not on a burst's last word alone": (SUBSYSTEM, [BURST]),
    "a write response has no finished burst": (
        SUBSYSTEM,
        [f"{BURST} m_axi_wlast", f"{LAST_WORD} m_axi_bvalid"],
    ),
}


@pytest.fixture(scope="module")
def checkers():
    return {top: elaborate(top, gather(top), {}) for top in TOPS}


def messages(module, trace, folder):
    ports = [name for name in module.ports if name != "aclk"]
    reset = {CORE: IDLE, ACCEL: "clear", SUBSYSTEM: ""}[module.top]
    lines = [f"logic [{port.width - 1}:0] {name};" for name, port in module.ports.items()]
    lines += [f"{module.top} u_checker (.*);", "initial begin"]
    for cycle in (reset, *(f"aresetn {cycle}" for cycle in trace)):
        values = (word if "=" in word else f"{word}=1" for word in cycle.split())
        lines.append(f"{{aclk, {', '.join(ports)}}} = 0; {'; '.join(values)}; #1 aclk = 1; #1;")
    (folder / "bench.sv").write_text("\n".join(["module bench;", *lines, "end endmodule"]))
    command = ["iverilog", "-g2012", "-s", "bench", *module.sources.write(folder), "bench.sv"]
    subprocess.run(command, cwd=folder, check=True)
    log = subprocess.check_output(["vvp", "a.out"], cwd=folder, text=True)
    return set(re.findall(r"^ERROR: \S+ (.*)", log, re.MULTILINE))


@pytest.mark.parametrize(("top", "trace"), LEGAL)
def test_legal_traffic_passes(checkers, tmp_path, top, trace):
    assert not messages(checkers[top], trace, tmp_path)


@pytest.mark.parametrize("message", BROKEN)
def test_a_broken_rule_is_named(checkers, tmp_path, message):
    top, trace = BROKEN[message]
    assert messages(checkers[top], trace, tmp_path) == {message}


def test_every_rule_has_a_trace():
    text = "".join(path.read_text() for path in (ROOT / "rtl/checkers").glob("*.sv"))
    assert set(re.findall(r'gemel_rule #\(\w+, "(.*?)"', text)) == set(BROKEN)


@pytest.mark.parametrize("top", TOPS)
@pytest.mark.parametrize("simulator", ["verilator", "iverilog"])
def test_a_checker_draws_no_warning(checkers, simulator, top):
    assert lint.complaints(simulator, checkers[top]) == (True, [])
