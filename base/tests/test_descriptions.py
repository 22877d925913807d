"""The table of configurations and the descriptions are read strictly."""

import shutil

import pytest

from gemel_base.designs import sources
from gemel_base.designs.configs import config, configs
from gemel_base.designs.elaboration import elaborate
from gemel_base.errors import UsageError
from gemel_base.workspace import ROOT
from gemel_base.yosys import yosys
from gemel_formal.hardware.stream.jobs import harness_of
from gemel_verif.models.timing import timing_of


def rows(tmp_path, text):
    (tmp_path / "configs.toml").write_text(
        f"[mine]\n{text}\n", encoding="utf-8-sig", newline="\r\n"
    )
    return configs(table=tmp_path / "configs.toml")


@pytest.fixture
def new_core(tmp_path, monkeypatch):
    """Adds a copy of gemel_hight to Gemel's RTL, as gemel_new, and gives its description's path."""
    text = (ROOT / "rtl/hight/gemel_hight.sv").read_text()
    shutil.copytree(ROOT / "rtl", tmp_path / "rtl")
    (tmp_path / "rtl/gemel_new.sv").write_text(
        text.replace("module gemel_hight ", "module gemel_new ")
    )
    text = (ROOT / "rtl/hight/gemel_hight.toml").read_text()
    (tmp_path / "rtl/gemel_new.toml").write_text(text.replace("gemel_hight", "gemel_new"))
    monkeypatch.setattr(sources, "ROOT", tmp_path)
    sources.gemel_files.cache_clear()
    yield tmp_path / "rtl/gemel_new.toml"
    sources.gemel_files.cache_clear()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('module = "gemel_lsh"\nflows = ["regres"]', "unknown flow 'regres'; did you mean regress"),
        ('module = "gemel_lsh"\nparamters = {}', "'paramters'; did you mean parameters"),
        ('module = "gemel_lsh"\nflows = "prove"', "flows must be a list"),
        ('module = "gemel_lsh"\nparameters = { MIX_UNIT = 1 }', "did you mean MIX_UNITS"),
        ('module = "gemel_lsh_step"\nparameters = { W = 64 }', "unknown parameter 'W'"),
        ('module = "gemel_lhs"', "did you mean gemel_lsh"),
        ('module = "gemel_lsh_mix"\nflows = ["prove"]', "gemel_lsh_mix has no description"),
        (
            'module = "gemel_board"\nflows = ["regress"]',
            "the flow regress has no check for a system",
        ),
        ('module = "gemel_lsh"\nflows = ["vectors"]', "regress, which is not listed"),
        ("flows = []", "module is missing"),
    ],
)
def test_a_bad_row_is_refused(tmp_path, text, message):
    with pytest.raises(UsageError, match=message):
        rows(tmp_path, text)[0].design()


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"hight-core"', '"hight-coer"', "did you mean hight-core"),
        ("secret =", "secrets =", "unknown key 'secrets'"),
        (', "iv"]', "]", "secret must include iv"),
        ('iv = "cfg_iv_i"', "", "hight-core needs a port for iv"),
        ('"cfg_iv_i"', '"cfg_iv_i[62:0]"', "the port cfg_iv_i has no role"),
        ('"cfg_iv_i"', '"cfg_iv_i[64:0]"', r"not a part of cfg_iv_i\[63:0\]"),
        ('"cfg_iv_i"', '"cfg_key_i[63:0]"', "cfg_key_i has two roles, key and iv"),
        ('"idle_o"', '"abort_i"', "unknown output of gemel_new 'abort_i'"),
        ("decrypt =", "decrpyt =", "unknown role 'decrpyt'; did you mean decrypt"),
        ('"u_cipher"', '"u_cypher"', "did you mean u_cipher"),
    ],
)
def test_a_bad_description_is_refused(tmp_path, new_core, right, wrong, message):
    new_core.write_text(new_core.read_text().replace(right, wrong))
    with pytest.raises(UsageError, match=message):
        rows(tmp_path, 'module = "gemel_new"')[0].design()


def test_a_new_core_is_told_what_code_it_lacks(tmp_path, new_core):
    design = rows(tmp_path, 'module = "gemel_new"\nflows = ["prove"]')[0].design()
    with pytest.raises(UsageError, match=r"mine has no proof; write .*gemel_new_proof\.sv"):
        harness_of(design)
    with pytest.raises(UsageError, match=r"needs an entry for gemel_new in .*timing\.py"):
        timing_of(design, None, None)


def test_defaults_and_the_primitives_parameters_come_from_the_rtl():
    assert config("keccak-400").design().parameters["ROUNDS"] == 20
    assert config("hight-pipelined").design().primitive.parameters == {
        "PIPELINED": 1,
        "ROUNDS_PER_CYCLE": 1,
        "HOLD_KEY": 0,
        "SHARED_ROUND": 0,
        "TAG_WIDTH": 75,
    }


def test_a_guarded_file_may_be_included_twice(tmp_path):
    (tmp_path / "once.svh").write_text(
        "`ifndef ONCE\n`define ONCE\ntypedef logic [4:0] t;\n`endif\n"
    )
    for name in ("a", "b"):
        text = f'`include "once.svh"\nmodule {name} (input t x); endmodule\n'
        (tmp_path / f"{name}.sv").write_text(text)
    module = elaborate("b", sources.gather("b", [tmp_path / "a.sv", tmp_path / "b.sv"]), {})
    assert module.ports["x"].width == 5
    yosys(module.read_slang(tmp_path), tmp_path)


def test_the_front_end_sees_through_comments_and_macros(tmp_path):
    (tmp_path / "widths.vh").write_bytes(b"// caf\xe9\n`define WIDTH 3\n")
    (tmp_path / "late.sv").write_text("package late; localparam int Two = 2; endpackage")
    (tmp_path / "top.sv").write_text(
        '`define NAME "widths.vh"\n`include `NAME\n// module decoy; gemel_lsh u ();\n'
        "module top #(parameter N = late::Two * `WIDTH) (input [N:1] a); endmodule\n"
    )
    found = sources.gather("top", [tmp_path / "top.sv", tmp_path / "late.sv"])
    assert [name.rpartition("/")[2] for name in found.order] == ["late.sv", "top.sv"]
    assert elaborate("top", found, {}).ports["a"].width == 6
    with pytest.raises(UsageError, match="no module decoy"):
        elaborate("decoy", found, {})
