"""Coverage is what the ports showed, and not what the stimulus meant to send."""

from pathlib import Path

from gemel_base.designs.configs import config
from gemel_verif import coverage
from gemel_verif.plan import Plan
from gemel_verif.simulator import Simulator, simulate


def holes(workspace, bench):
    """The bins of the two tests, and those of them that stay empty."""
    design, plan = config("hight-iterative-ecb").design(), Plan(thorough=True, coverage=True)
    outcome = simulate(workspace, design, bench, ["lengths", "errors"], plan, Simulator("icarus"))
    assert not outcome.failures
    bins = {name: count for name, count in outcome.findings.bins.items() if " while " not in name}
    return set(bins), {name for name, count in bins.items() if not count}


def test_the_driver_fills_its_bins(workspace):
    bins, empty = holes(workspace, "gemel_verif.benches.stream")
    assert len(bins) == 17 and not empty


def test_a_driver_with_no_stalls_and_no_faults_leaves_holes(workspace, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    bins, empty = holes(workspace, "weak_drivers")
    assert bins - empty == {
        "hight-ecb, empty, stalls: none",
        "hight-ecb, whole blocks, stalls: none",
    }


def test_the_merge_names_what_no_seed_reached(tmp_path):
    point = "C '\x01f\x02/copy/rtl/keccak/gemel_sha3.sv\x01l\x02{}\x01n\x021"
    point += "\x01t\x02line\x01o\x02if' {}\n"
    (tmp_path / "coverage.dat").write_text(
        point.format(1, 0) + point.format(1, 5) + point.format(2, 0)
    )
    points = coverage.read_points(tmp_path / "coverage.dat", Path("/copy"))
    design = config("sha3-256").design()
    merged = coverage.merge(
        [(design, {"a": 1, "b": 0, "c": 0}, points), (design, {"a": 0, "b": 2, "c": 0}, {})]
    )
    assert merged["line"]["missed"] == ["rtl/keccak/gemel_sha3.sv:2:1 if"]
    assert merged["bins"]["missed"] == ["sha3-256: c"]
