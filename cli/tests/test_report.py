import json
import re

import pytest

from gemel_base.errors import UsageError
from gemel_base.reports import write_report
from gemel_base.workspace import Workspace
from gemel_cli.report import manual, page
from gemel_cli.report.sections import SECTIONS

HOSTILE = "<script>alert(1)</script>|$x^$"


def timing(kind, name, gb_s):
    return {
        "job": "lsh-256",
        "kind": kind,
        "name": name,
        "bytes": 1 << 20,
        "cycles_per_byte": 2,
        "gb_s": gb_s,
    }


def proof(result, passed):
    names = {"family": "kernel", "property": "p", "target": "t", "method": "m"}
    return dict(names, seconds=1.0, result=result, passed=passed)


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path / "build")


def views(workspace):
    return [section.view(workspace) for section in SECTIONS]


def test_nothing_run_is_shown_as_not_run(workspace):
    html = page.render(views(workspace))
    assert html.count("Not run.") == len(SECTIONS) and "<table>" not in html
    assert f"0 failed, 0 passed, 0 measured, {len(SECTIONS)} not run" in html


def test_the_page_is_self_contained_and_keeps_text_as_text(workspace):
    write_report(workspace, "bench", [timing("backend", "default", 3), timing("peer", HOSTILE, 2)])
    origin = json.loads((workspace.reports / "bench.origin.json").read_text())
    html = page.render(views(workspace))
    assert html.count("Not run.") == len(SECTIONS) - 1
    assert "<td>1.50</td>" in html and "<svg" in html and f"commit {origin['commit']}" in html
    assert "<script" not in html and "&lt;script&gt;" in html
    assert not re.search(r'(src|href)="[^#]', html)


def test_a_failed_proof_stands_out(workspace):
    write_report(workspace, "formal", [proof("proved", True), proof("NOT PROVED", False)])
    html = page.render(views(workspace))
    assert html.count('<tr class="failed">') == 2 and "<details open>" in html


def faults(**counts):
    fault = {"config": "core", "fault": "f"}
    return [dict(fault, status=status) for status, count in counts.items() for _ in range(count)]


@pytest.mark.parametrize(
    ("name", "results", "outcome"),
    [
        ("formal", [proof("proved", True)], "passed"),
        ("formal", [proof("proved", True), proof("NOT PROVED", False)], "failed"),
        ("formal", [], "not run"),
        ("mutate", faults(caught=19, equivalent=1), "passed"),
        ("mutate", faults(caught=18, equivalent=2), "failed"),
        ("mutate", faults(caught=99, survived=1), "failed"),
        ("coverage", {"line": {"hit": 2, "total": 2}, "toggle": {"hit": 1, "total": 2}}, "passed"),
        ("coverage", {"line": {"hit": 1, "total": 2}}, "failed"),
        ("bench", [timing("backend", "default", 3)], "measured"),
    ],
)
def test_the_page_opens_with_each_outcome(workspace, name, results, outcome):
    write_report(workspace, name, results)
    summary = page.render(views(workspace)).partition("<h2")[0]
    assert re.search(rf'>{outcome}</span></td><td><a href="#{name}">', summary)


def test_the_manual_takes_only_what_has_been_run(workspace, tmp_path):
    stale = "<!-- figures: coverage -->\nstale\n<!-- end -->\n"
    not_run = "<!-- figures: mutation -->\nkept\n<!-- end -->\n"
    (tmp_path / "page.md").write_text(f"{stale}text\n{not_run}")
    write_report(workspace, "coverage", {"line": {"hit": 9999, "total": 10000}})
    assert list(manual.update(tmp_path, views(workspace))) == [f"Updated {tmp_path.name}/page.md"]
    text = (tmp_path / "page.md").read_text()
    assert "| line | 9,999 | 10,000 | 99.9% |\n<!-- end -->\ntext\n" in text
    assert "stale" not in text and text.endswith(not_run)
    assert not list(manual.update(tmp_path, views(workspace)))


def test_a_partial_run_costs_the_manual_no_rows(workspace, tmp_path):
    (tmp_path / "page.md").write_text("<!-- figures: coverage -->\n<!-- end -->\n")
    counts = {"hit": 1, "total": 2}
    write_report(workspace, "coverage", {"bins": counts, "line": counts})
    assert list(manual.update(tmp_path, views(workspace)))
    whole = (tmp_path / "page.md").read_text()
    write_report(workspace, "coverage", {"line": counts})
    (line,) = manual.update(tmp_path, views(workspace))
    assert "would lose rows" in line and (tmp_path / "page.md").read_text() == whole


@pytest.mark.parametrize(
    "name", ["formal.json", "synth.json", "coverage.json", "formal.origin.json"]
)
@pytest.mark.parametrize("content", [b'[{"family": "ker', b"\xff\xfe\x00", b"[1, 2]", b'{"a": {}}'])
def test_a_damaged_file_is_named(workspace, name, content):
    write_report(workspace, "formal", [proof("proved", True)])
    (workspace.reports / name).write_bytes(content)
    with pytest.raises(UsageError, match=f"{name} is damaged"):
        views(workspace)


def test_a_narrowed_run_shows_until_the_same_command_runs_again(workspace):
    def run(words, passed):
        results = [proof("proved" if passed else "REFUTED", passed)]
        write_report(workspace, "formal", results, narrowed_by=f"make formal FILTER={words}")
        narrowed = [view for each in SECTIONS for view in each.narrowed_views(workspace)]
        return page.render([*views(workspace), *narrowed])

    write_report(workspace, "formal", [proof("proved", True)])
    run("lsh", False)
    html = run(HOSTILE, False)
    assert "2 failed, 1 passed" in html and "Proofs (narrowed)" in html and "<script" not in html
    assert "2 failed, 2 passed" in run("keccak", True)
    assert "1 failed, 3 passed" in run("lsh", True)


def test_a_narrowed_measurement_needs_no_headline_job(workspace):
    timings = [timing("kernel", "k", 3) | {"job": "odd"}]
    write_report(workspace, "bench", timings, narrowed_by="make bench ONLY=odd")
    assert [view.outcome for view in SECTIONS[0].narrowed_views(workspace)] == ["measured"]
