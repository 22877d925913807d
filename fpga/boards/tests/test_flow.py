"""The boards' descriptions, and what the make targets refuse."""

import json
import os
import subprocess
import sys

import pytest

from fpga import boards
from fpga.boards import __main__ as targets
from fpga.boards import bitstream
from fpga.families import FAMILIES
from fpga.flow import Routed
from tools.command import UsageError

ICEBREAKER = (boards.FOLDER / "icebreaker.toml").read_text()


@pytest.mark.parametrize("name", boards.names())
def test_every_board_runs_at_the_clients_default_rate(name):
    board = boards.board(name.upper())
    assert board.cycles_per_bit * 1_000_000 == board.clock_hz


def test_an_unknown_board_lists_the_known_ones():
    command = [sys.executable, "-m", "fpga.boards", "bitstream"]
    done = subprocess.run(
        command, env=os.environ | {"BOARD": "arty"}, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert done.stderr == f"error: unknown board 'arty'; choose from {', '.join(boards.names())}\n"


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
    monkeypatch.setenv("FLASH", "1")
    monkeypatch.setattr(targets, "make_bitstream", lambda board: "gemel.bit")
    with pytest.raises(UsageError, match="apt install openfpgaloader"):
        targets.program(boards.board("ulx3s"))

    loader = tmp_path / "openFPGALoader"
    loader.write_text('#!/bin/sh\necho "$@"\nexit 3\n')
    loader.chmod(0o755)
    assert targets.program(boards.board("ulx3s")) == 3
    assert capfd.readouterr().out == "--board ulx3s --write-flash gemel.bit\n"
