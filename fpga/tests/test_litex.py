"""The LiteX module on a real board's target. `make example-litex` simulates it."""

import re
import subprocess

import pytest
from litex.build.sim import SimPlatform
from litex.soc.integration.soc_core import SoCCore
from migen import ClockDomain

from gemel_base.workspace import ROOT
from gemel_fpga.litex import DRIVER, add_gemel


def system(**options):
    return SoCCore(SimPlatform("SIM", []), 1e6, with_uart=False, integrated_rom_size=64, **options)


def test_the_manuals_lines_make_a_project(tmp_path, monkeypatch):
    (lines,) = re.findall(r"```py\n(.*?)```", (ROOT / "docs/litex.md").read_text(), re.DOTALL)
    monkeypatch.chdir(tmp_path)
    # Without the BIOS, whose compiler and C library are not among the tools.
    exec(lines.replace("Builder(soc).build()", "soc.build(run=False)"), {"__name__": "manual"})
    script = (tmp_path / "build/radiona_ulx3s.ys").read_text()
    reads = [line for line in script.splitlines() if line.startswith("read_verilog")]
    check = "; ".join([*reads, "synth_ecp5 -top radiona_ulx3s -run begin:coarse"])
    subprocess.run(["yosys", "-q", "-p", check], cwd=tmp_path / "build", check=True)
    assert re.search(r"read_verilog +\S+/subsystem.v", script) and ".sv" not in script
    top = (tmp_path / "build/radiona_ulx3s.v").read_text()
    assert "gemel_subsystem gemel_subsystem(" in top and ".m_axi_wstrb" in top


def test_without_dma_there_are_only_registers_and_an_interrupt(tmp_path):
    soc = system()
    add_gemel(soc, origin=0x9000_0000, dma=False, SHA3=0)
    soc.cd_sys = ClockDomain("sys")
    soc.finalize()
    assert soc.bus.regions["gemel"].origin == 0x9000_0000 and "gemel" in soc.irq.locs
    assert not [name for name in (*soc.bus.masters, *soc.bus.slaves) if name.startswith("gemel_")]
    (tmp_path / "sim.v").write_text(soc.platform.get_verilog(soc, name="sim").main_source)
    sources = [path for path, *_ in soc.platform.sources]
    command = ["verilator", "--lint-only", "-Wno-fatal", "-Werror-PINMISSING", "--top", "sim"]
    subprocess.run([*command, *sources, tmp_path / "sim.v"], check=True, capture_output=True)


@pytest.mark.parametrize(
    ("options", "arguments", "message"),
    [
        ({}, {"SHA2": 1}, "unknown parameter 'SHA2'"),
        ({}, {"STREAMS": 0}, "follows from the argument dma"),
        ({}, {"STREAM_WIDTH": 64}, "on a bus at least that wide"),
        ({"bus_standard": "axi-lite", "bus_data_width": 128}, {}, "32 or 64 bits wide"),
        ({}, {"AXI_DATA_WIDTH": 64}, "follows from the argument dma and the bus"),
        ({}, {"KMAC": 1, "dma": False}, "unknown parameter 'KMAC'"),
    ],
)
def test_a_wrong_argument_is_named(options, arguments, message):
    with pytest.raises(ValueError, match=message):
        add_gemel(system(**options), **arguments)


@pytest.mark.parametrize("cpu", ["minerva", "cva5", "microwatt", "vexiiriscv", "of_tomorrow"])
def test_dma_needs_a_cpu_whose_cache_the_driver_can_flush(cpu):
    soc = system()
    soc.cpu.name = cpu  # each real one would need its own sources
    with pytest.raises(ValueError, match=f"{cpu}'s data cache.*dma=False"):
        add_gemel(soc)
    add_gemel(soc, dma=False)


def test_dma_needs_no_cpu():
    add_gemel(soc := system(cpu_type=None))
    assert "gemel_reader" in soc.bus.masters


def test_the_drivers_folder():
    assert (DRIVER / "gemel_accel_litex.c").exists()
