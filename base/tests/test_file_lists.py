"""File lists as people write them, and the tables that a design reads."""

import pytest

from gemel_base.designs.file_lists import FileSet
from gemel_base.designs.loading import module_of
from gemel_base.errors import UsageError
from gemel_formal.engine.logic.bits import Logic, to_int
from gemel_formal.engine.netlist.reader import Netlist


@pytest.fixture
def listed(tmp_path, monkeypatch):
    """Reads rtl/all.f. Both rtl/ and rtl/ip/ have an a.v and a folder inc."""
    for name in ("a.v", "it's b.v", "inc/h.vh", "ip/a.v", "ip/inc/h.vh"):
        (tmp_path / "rtl" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "rtl" / name).touch()
    (tmp_path / "rtl/ip/ip.f").write_text("+incdir+inc\na.v\n")
    monkeypatch.setenv("CORE", str(tmp_path / "rtl"))

    def read(text):
        (tmp_path / "rtl/all.f").write_text(text, "utf-8-sig", newline="\r\n")
        (files := FileSet()).add_list(tmp_path / "rtl/all.f")
        return files

    return read


@pytest.mark.parametrize(
    ("text", "paths"),
    [
        ("// The core\n\n+incdir+inc+ a.v # here\n", ["a.v", "inc"]),
        ("/* one\n two */ -I inc \\\n a.v", ["a.v", "inc"]),
        ("+incdir+. ./rtl/a.v", ["a.v", ".."]),
        ("-Irtl/inc a.v", ["a.v", "inc"]),
        ("+incdir+.\\inc .\\ip\\a.v", ["ip/a.v", "inc"]),
        ("$(CORE)/a.v ${CORE}/ip/a.v -incdir $CORE/inc", ["a.v", "ip/a.v", "inc"]),
        ("\"it's b.v\" it's\\ b.v 'a.v'", ["it's b.v", "it's b.v", "a.v"]),
        ("-F ip/ip.f", ["ip/a.v", "ip/inc"]),
    ],
)
def test_paths(listed, tmp_path, text, paths):
    files = listed(text)
    assert files.sources + files.include == [(tmp_path / "rtl" / p).resolve() for p in paths]


def test_a_macros_value_is_verilog(listed):
    files = listed("+define+A+MASK='1+IDLE='0 -D SEED=7'h5a -DW=$clog2(8) +define+F=\\\"x.hex\\\"")
    values = {"A": "1", "MASK": "'1", "IDLE": "'0", "SEED": "7'h5a", "W": "$clog2(8)"}
    assert files.defines == values | {"F": '"x.hex"'}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("-f ip/ip.f", "may be"),
        ("-top a", "unknown option -top"),
        ("-f all.f", "includes itself"),
        ("$(NOT_SET)/a.v", "NOT_SET is not set"),
        ('"a.v', "not closed"),
        ("a.v -y", "-y needs a value"),
        ("c.v", "'c.v' does not exist"),
    ],
)
def test_a_bad_list_is_refused(listed, text, message):
    with pytest.raises(UsageError, match=message):
        listed(text)


def output_of(files, folder, **parameters):
    (work := folder / "work").mkdir(exist_ok=True)
    netlist = Netlist(module_of("top", files, parameters), work)
    return to_int(netlist.cycle(logic := Logic(), netlist.free_inputs(logic))[0]["y"])


def test_a_library_supplies_only_what_the_sources_lack(listed, tmp_path):
    def module(name, value):
        return f"module {name} (output [3:0] y); assign y = {value}; endmodule\n"

    top = "module top (output [11:0] y); p u (y[11:8]); q v (y[7:4]); r w (y[3:0]); endmodule\n"
    (tmp_path / "rtl/a.v").write_text(top + module("p", 1))
    (tmp_path / "rtl/cells.v").write_text(module("p", 9) + module("q", 2))
    for name, value in (("q.vl", 9), ("r.vl", 3), ("r.v", 9)):
        (tmp_path / "rtl/ip" / name).write_text(module(name[0], value))
    assert output_of(listed("a.v -v cells.v -y ip +libext+.vl"), tmp_path) == 0x123


def test_a_table_may_be_named_by_a_parameter(tmp_path):
    (tmp_path / "top.v").write_text("""
        module rom #(parameter FILE = "") (output [7:0] y);
          reg [7:0] words [0:0];
          initial if (FILE != "") $readmemh(FILE, words);
          assign y = words[0];
        endmodule
        module top #(parameter NAME = "one") (output [15:0] y);
          rom #({NAME, ".hex"}) a (y[15:8]);
          rom #("../tables/longer.hex") b (y[7:0]);
        endmodule""")
    (tmp_path / "tables").mkdir()
    for name, text in (("one.hex", "5a"), ("two.hex", "6b"), ("tables/longer.hex", "c3")):
        (tmp_path / name).write_text(text, "utf-8-sig")
    files = FileSet([tmp_path / "top.v"], folder=tmp_path / "tables")
    assert output_of(files, tmp_path) == 0x5AC3
    assert output_of(files, tmp_path, NAME='"two"') == 0x6BC3
    with pytest.raises(UsageError, match=r"reads six\.hex, which does not exist"):
        output_of(files, tmp_path, NAME='"six"')
