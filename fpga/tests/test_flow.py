"""The boards' descriptions, and what the make targets refuse."""

import json

import pytest

from gemel_dv.base.errors import UsageError
from gemel_dv.command import boards as targets
from gemel_dv.command.settings import Settings
from gemel_fpga import boards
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
