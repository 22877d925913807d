import json
import re

import pytest

from tools import reports
from tools.report import manual, page
from tools.report.sections import SECTIONS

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


@pytest.fixture(autouse=True)
def results(tmp_path, monkeypatch):
    monkeypatch.setattr(reports, "REPORTS", tmp_path / "reports")


def test_nothing_run_is_shown_as_not_run():
    html = page.render()
    assert html.count("Not run.") == len(SECTIONS) and "<table" not in html


def test_the_page_is_self_contained_and_keeps_text_as_text():
    reports.write_report("bench", [timing("backend", "default", 3), timing("peer", HOSTILE, 2)])
    origin = json.loads((reports.REPORTS / "bench.origin.json").read_text())
    html = page.render()
    assert html.count("Not run.") == len(SECTIONS) - 1
    assert "<td>1.50</td>" in html and "<svg" in html and f"commit {origin['commit']}" in html
    assert "<script" not in html and "&lt;script&gt;" in html
    assert not re.search(r'(src|href)="[^#]', html)


def test_a_failed_proof_stands_out():
    reports.write_report("formal", [proof("proved", True), proof("NOT PROVED", False)])
    html = page.render()
    assert html.count('<tr class="failed">') == 2 and "<details open>" in html


def test_the_manual_takes_only_what_has_been_run(tmp_path):
    stale = "<!-- figures: coverage -->\nstale\n<!-- end -->\n"
    not_run = "<!-- figures: mutation -->\nkept\n<!-- end -->\n"
    (tmp_path / "page.md").write_text(f"{stale}text\n{not_run}")
    reports.write_report("coverage", {"line": {"hit": 9999, "total": 10000}})
    assert list(manual.update(tmp_path)) == [f"Updated {tmp_path.name}/page.md"]
    text = (tmp_path / "page.md").read_text()
    assert "| line | 9,999 | 10,000 | 99.9% |\n<!-- end -->\ntext\n" in text
    assert "stale" not in text and text.endswith(not_run)
    assert not list(manual.update(tmp_path))


def test_a_partial_run_costs_the_manual_no_rows(tmp_path):
    (tmp_path / "page.md").write_text("<!-- figures: coverage -->\n<!-- end -->\n")
    counts = {"hit": 1, "total": 2}
    reports.write_report("coverage", {"bins": counts, "line": counts})
    assert list(manual.update(tmp_path))
    whole = (tmp_path / "page.md").read_text()
    reports.write_report("coverage", {"line": counts})
    (line,) = manual.update(tmp_path)
    assert "would lose rows" in line and (tmp_path / "page.md").read_text() == whole
