"""The boards' descriptions, and what the make targets refuse."""

import json
import re
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import pytest

from gemel_base.errors import UsageError
from gemel_cli.commands import boards as targets
from gemel_cli.settings import Settings
from gemel_fpga import boards, fit
from gemel_fpga.boards import bitstream
from gemel_fpga.families import FAMILIES
from gemel_fpga.flow import Routed

ICEBREAKER = (boards.FOLDER / "icebreaker.toml").read_text()


@pytest.mark.parametrize("name", boards.names())
def test_every_board_runs_at_the_clients_default_rate(name):
    board = boards.board(name.upper())
    assert board.cycles_per_bit * 1_000_000 == board.clock_hz


def test_an_unknown_board_lists_the_known_ones():
    with pytest.raises(UsageError) as error:
        targets.bitstream(Settings({"BOARD": "arty"}))
    assert str(error.value) == f"unknown board 'arty'; choose from {', '.join(boards.names())}"


@pytest.mark.parametrize(
    ("right", "wrong", "mentions"),
    [
        ('"ice40"', '"xc7"', "family must be"),
        ("rx_i", "rx", "pins needs"),
        ("12_000_000", "12_500_000", "baud"),
        ("clock_hz", "clock", "clock"),
        ("[pins]", "[pins", "line"),
    ],
)
def test_a_bad_description_is_explained(tmp_path, right, wrong, mentions):
    (tmp_path / "mine.toml").write_text(ICEBREAKER.replace(right, wrong))
    with pytest.raises(UsageError, match=f"mine.toml: .*{mentions}"):
        boards.read(tmp_path / "mine.toml")


@pytest.mark.parametrize("clocks", ({"clk": {"achieved": 11.9}}, {}))
def test_missed_timing_fails_the_build(tmp_path, clocks):
    report = {"fmax": clocks, "utilization": {"ICESTORM_LC": {"used": 1, "available": 2}}}
    (tmp_path / "report.json").write_text(json.dumps(report))
    routed = Routed.read(tmp_path / "report.json", FAMILIES["ice40"])
    with pytest.raises(UsageError, match="timing is not met"):
        bitstream.require_timing(boards.board("icebreaker"), routed)


def test_program_calls_the_loader(tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("PATH", str(tmp_path))
    settings = Settings({"BOARD": "ulx3s", "FLASH": "1"})
    monkeypatch.setattr(targets, "_make_bitstream", lambda workspace, board: "gemel.bit")
    with pytest.raises(UsageError, match="apt install openfpgaloader"):
        targets.program(settings)

    loader = tmp_path / "openFPGALoader"
    loader.write_text('#!/bin/sh\necho "$@"\nexit 3\n')
    loader.chmod(0o755)
    assert targets.program(settings) == 3
    assert capfd.readouterr().out == "--board ulx3s --write-flash gemel.bit\n"


def test_the_flash_is_written_only_when_asked(monkeypatch, capfd):
    monkeypatch.setattr(targets, "_make_bitstream", lambda workspace, board: "gemel.bin")
    monkeypatch.setattr(targets, "require_tool", lambda *_: "echo")
    with pytest.raises(UsageError, match="FLASH=1 allows it"):
        targets.program(Settings({"BOARD": "icebreaker"}))
    assert targets.program(Settings({"BOARD": "icebreaker", "FLASH": "1"})) == 0
    assert targets.program(Settings({"BOARD": "ulx3s"})) == 0
    calls = ["--board ice40_generic --write-flash gemel.bin", "--board ulx3s gemel.bin"]
    assert capfd.readouterr().out.splitlines() == calls
    assert replace(boards.board("ulx3s"), programmer="ulx3s_dfu").loads_only_from_flash


def test_the_ulx3s_revisions_differ_only_in_the_esp32s_pin():
    old, new = boards.board("ulx3s"), boards.board("ULX3S v3.1.7")
    assert (old.pins["high_o"], new.pins["high_o"]) == ("L2 LVCMOS33", "F1 LVCMOS33")
    pins = old.pins | {"high_o": new.pins["high_o"]}
    assert replace(old, name=new.name, note=new.note, pins=pins) == new


def test_the_tang_nano_can_run_at_the_manuals_lower_rate(tmp_path):
    text = (boards.FOLDER / "tangnano9k.toml").read_text()
    (tmp_path / "slow.toml").write_text(text.replace("[pins]", "baud = 115_200\n[pins]"))
    assert boards.read(tmp_path / "slow.toml").cycles_per_bit == 234


def test_the_area_comes_first_and_may_come_alone(make, tmp_path):
    logic = "always @(posedge clk) q <= q + d;"
    (tmp_path / "m.v").write_text(
        f"module m(input clk, input [7:0] d, output reg [7:0] q); {logic} endmodule"
    )
    settings = {"RTL": tmp_path / "m.v", "TOP": "m", "FAMILY": "ice40"}
    settings["JSON"] = results = tmp_path / "results.json"
    alone = re.search(r"^m +ice40 +(\d+) +(\d+) +-$", make("synth", AREA=1, **settings), re.M)
    assert "fits" not in results.read_text()
    area = rf"{alone[1]} LUT, {alone[2]} FF; now placing"
    assert re.search(rf"(?s){area}.*ice40 +{alone[1]} +{alone[2]} +\d", make("synth", **settings))
    assert "fits" in results.read_text()


def test_a_design_that_is_only_placed_has_a_clock_rate(make, tmp_path):
    (tmp_path / "m.v").write_text(
        "module m(input clk, input d, output reg q); always @(posedge clk) q <= q ^ d; endmodule"
    )
    output = make("synth", RTL=tmp_path / "m.v", TOP="m", FAMILY="ecp5-placed")
    assert re.search(r"^m +ecp5-placed +\d+ +\d+ +[1-9][\d.]+$", output, re.M)


@pytest.mark.parametrize(("luts", "static"), [(10_000, False), (10_001, True)])
def test_a_large_design_gets_the_static_placer(tmp_path, monkeypatch, luts, static):
    runs = []

    def route(family, flags, folder):
        runs.append(flags)
        return SimpleNamespace(logic_cells=luts, fmax_mhz=50.0)

    monkeypatch.setattr(fit, "_synthesize", lambda *_: Counter())
    monkeypatch.setattr(fit.flow, "route", route)
    assert fit._fit(None, "ecp5", tmp_path, True, None) == fit.Fit(luts, 0, 50.0)
    assert ("static" in runs[-1]) == static
