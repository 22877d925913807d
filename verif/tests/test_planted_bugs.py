"""Each kind of check fails on a bug of its kind, and says where the bug is."""

import json

import pytest

from tools import ROOT
from tools.configs import config
from verif import coverage, equivalence, mutants, mutate
from verif.plan import Findings, Plan
from verif.simulator import Design, Outcome, Simulator, simulate

# The configuration, the test, the line and what replaces it, and what the failure must say.
BUGS = {
    "lsh-constant": (
        "lsh-256-resumable lengths",
        ("32'h6f352943", "32'h6f352942"),
        "First fault: LSH step 0: word 8 is",
    ),
    "keccak-round-constant": (
        "sha3-full tails",
        ("    return value;", "    return round == 5 ? ~value : value;"),
        "First fault: Keccak round 5: lane 0 is",
    ),
    "hight-delta": (
        "hight-iterative-ecb known_answers",
        ("    return window;", "    return round == 7 ? window ^ 32'h100 : window;"),
        "First fault: HIGHT's subkeys for round 7: byte 1 is",
    ),
    "lsh-rotation": (
        "lsh-256-compress requests",
        ("odd ? 17 : 1", "odd ? 18 : 1"),
        "First fault: LSH step 1: word 0 is",
    ),
    "hight-f1": ("hight-round steps", ("rotl(x, 6)", "rotl(x, 5)"), "HIGHT round 0: byte 2 is"),
    "padding": (
        "sha3-full tails",
        ("{tail, head[7]} != '0", "tail != '0"),
        "Every step or round is right",
    ),
    "x-leak": (
        "lsh-256-resumable noise",
        (
            "(data_i[8*b+:8] & message_mask) |",
            "(data_i[8*b+:8] ^ (data_i[8*b+:8] & ~message_mask)) |",
        ),
        "unknown bits",
    ),
    "key-kept": (
        "hight-iterative secrets",
        ("if (clear) key_q <= '0;", "if (!aresetn) key_q <= '0;"),
        "keeps a secret after abort",
    ),
    "timing-leak": (
        "hight-iterative secrets",
        (
            "busy_q <= valid_i;",
            "busy_q <= valid_i;\n      count_q <= valid_i && key_i[0] ? '1 : '0;",
        ),
        "timing leaks",
    ),
    "beat-withdrawn": (
        "hight-iterative interrupts",
        ("= !m_axis_tvalid || m_axis_tready;", "= !m_axis_tvalid || m_axis_tready || abort_i;"),
        "in cycle",
    ),
    "gap-unflagged": (
        "hight-iterative errors",
        ("s_axis_tlast ? gap || (", "s_axis_tlast ? (gap && s_axis_tkeep[0] && !gap) || ("),
        "a gap in tkeep",
    ),
}


@pytest.mark.parametrize("bug", BUGS)
def test_bug_is_caught_and_explained(tmp_path, bug):
    where, (right, wrong), explanation = BUGS[bug]
    name, test = where.split()
    row = config(name)
    texts = {path.name: path.read_text() for path in row.sources}
    assert sum(text.count(right) for text in texts.values()) == 1
    for file, text in texts.items():
        (tmp_path / file).write_text(text.replace(right, wrong))
    design = Design(f"bug-{bug}", row.module, [tmp_path / file for file in texts], row.parameters)
    bench = {"requests": "primitive", "steps": "step"}.get(test, "stream")
    outcome = simulate(design, bench, Plan(thorough=test == "errors"), Simulator("icarus"), [test])
    assert explanation in outcome.failures[test]


def test_a_test_that_never_ran_is_a_failure(tmp_path):
    (tmp_path / "results.xml").write_text("<testsuites><testcase name='one'/></testsuites>")
    assert list(Outcome.read(tmp_path, ["one", "two"]).failures) == ["two"]


def test_coverage_names_what_was_missed(tmp_path):
    point = (
        "C '\x01f\x02rtl/keccak/gemel_sha3.sv\x01l\x02{}\x01n\x021\x01t\x02line\x01o\x02if' {}\n"
    )
    (tmp_path / "coverage.dat").write_text(
        point.format(1, 0) + point.format(1, 5) + point.format(2, 0)
    )
    merged = coverage.merge({"core": Outcome(tmp_path, {}, Findings(bins={"hit": 1, "not": 0}))})
    assert merged["line"]["missed"] == ["rtl/keccak/gemel_sha3.sv:2:1 if"]
    assert merged["bins"]["missed"] == ["core: not"]


def test_mutation_catches_faults_and_calls_no_real_one_equivalent(tmp_path):
    row = config("hight-iterative-ecb")
    statuses = [record["status"] for record in mutate.campaign(row, 5)]
    assert "survived" not in statuses
    assert statuses.count("caught") >= 3

    mutants.choose(row, 1, 1, tmp_path)
    module = json.loads((tmp_path / "original.json").read_text())["modules"][row.module]
    flag = module["ports"]["m_axis_tuser"]["bits"]
    cell = next(name for name, c in module["cells"].items() if c["connections"].get("Q") == flag)
    stuck = f"mutate -mode const0 -module {row.module} -cell {cell} -port Q -portbit 0"
    assert not equivalence.is_equivalent(row, mutants.Fault(1, stuck), tmp_path)
    assert equivalence.is_equivalent(row, mutants.Fault(2, "mutate -mode none"), tmp_path)


def test_induction_excuses_only_a_write_to_a_dead_register(tmp_path, monkeypatch):
    row = config("lsh-256")
    mutants.choose(row, 1, 1, tmp_path)
    cells = json.loads((tmp_path / "original.json").read_text())["modules"][row.module]["cells"]
    source = "rtl/lsh/gemel_lsh_compress.sv"
    line = (ROOT / source).read_text().partition("!ready_q || block_strb_i")[0].count("\n") + 1
    enable = next(
        name
        for name, cell in cells.items()
        if cell["type"] == "$logic_or" and f"{source}:{line}." in cell["attributes"].get("src", "")
    )

    def is_proved(mode):
        command = f"mutate -mode {mode} -module {row.module} -cell {enable} -port Y -portbit 0"
        return equivalence._by_induction(row, mutants.Fault(1, command), tmp_path)

    assert is_proved("const1") and not is_proved("const0")
    wrong_flag = ("u_compress.message_q", "u_compress.ready_q")
    monkeypatch.setitem(equivalence.DEAD_WITHOUT, row.module, wrong_flag)
    assert not is_proved("const1")
