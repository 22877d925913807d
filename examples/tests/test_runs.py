"""A run leaves no stale pass, no lost file and no process behind, wherever it is made."""

import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

from gemel_base.reports import write_junit

ROOT = Path(__file__).parents[2]
RESULTS = "--junit r.xml --json r.json"


@pytest.fixture
def passed(project):
    """The files that a passing run leaves."""
    write_junit(project.path / "r.xml", {"cipher": {"computes": None}})
    (project.path / "r.json").write_text(json.dumps({"top": "cipher", "passed": True}, indent=1))
    return [project.path / "r.xml", project.path / "r.json"]


@pytest.mark.parametrize(
    "line",
    [
        "prove absent.toml",
        "prove cipher.toml --sed 1",
        "cosim block.toml",
        "synth absent.toml",
        "porve",
    ],
)
def test_an_early_failure_removes_the_last_results(project, passed, line):
    project.dv(f"{line} {RESULTS}", passes=False)
    assert not any(path.exists() for path in passed)


def test_so_does_one_of_makes_own(passed, make):
    make("prove", DESING="cipher.toml", JUNIT=passed[0], JSON=passed[1], passes=False)
    assert not any(path.exists() for path in passed)


def test_an_output_overwrites_only_results(project, passed):
    (vectors := project.path / "vectors.json").write_text('{"algorithm": "SHA3-256"}')
    line = "cosim cipher.toml --vectors vectors.json --json vectors.json --junit r.xml"
    assert "vectors.json holds no earlier results" in project.dv(line, passes=False)
    assert vectors.read_text() == '{"algorithm": "SHA3-256"}' and not passed[0].exists()
    assert "both" in project.dv("prove cipher.toml --junit r.xml --json ./r.xml", passes=False)
    for _ in range(2):
        project.dv(f"prove keccak_round.toml {RESULTS}")
    assert json.loads(passed[1].read_text())["proofs"][0]["bounds"].startswith("for every round")


def test_any_text_makes_well_formed_xml(tmp_path):
    write_junit(tmp_path / "r.xml", {"top\x07": {"a<b": "\x1b[31mwrong\udcff\x00\nnext"}})
    failure = ElementTree.parse(tmp_path / "r.xml").find(".//failure")
    assert failure.text == "\\x1b[31mwrong\\udcff\\x00\nnext"


def test_two_descriptions_of_one_top_keep_their_own_replays(project):
    text = (project.path / "cipher.toml").read_text()
    (project.path / "other").mkdir()
    moved = text.replace('"cipher.v"', '"../cipher.v"').replace('"inc"', '"../inc"')
    (project.path / "other/cipher.toml").write_text(moved.replace("test_mode = 0", ""))
    project.edit("cipher.toml", "test_mode = 0", "test_mode = 1")
    outputs = [project.dv(f"prove {name}cipher.toml", passes=False) for name in ("", "other/")]
    replays = {Path(re.search(r"replay: (\S+)", output)[1]) for output in outputs}
    assert len(replays) == 2 and all(path.exists() for path in replays)


def test_jobs_is_obeyed(project, monkeypatch):
    monkeypatch.setenv("JOBS", "0")
    assert "must be a whole number from 1" in project.dv("prove cipher.toml", passes=False)
    project.dv("prove cipher.toml -j 2")


def working_in(folder):
    def is_there(process):
        try:
            return (process / "cwd").readlink().is_relative_to(folder)
        except OSError:
            return False

    return [int(path.name) for path in Path("/proc").glob("[0-9]*") if is_there(path)]


def test_sigterm_ends_the_children(project):
    (project.path / "bin").mkdir()
    (project.path / "bin/clang").write_text(
        '#!/bin/sh\n[ "$1" = --version ] && exec echo 19.1\ntouch started; sleep 600\n'
    )
    (project.path / "bin/clang").chmod(0o755)
    env = os.environ | {"PATH": f"{project.path}/bin:{os.environ['PATH']}", "GEMEL_TOOLS": ""}
    with subprocess.Popen(
        ["gemel-dv", "prove", "block.toml", "-j1"], cwd=project.path, env=env
    ) as run:
        while run.poll() is None and not list(project.path.rglob("started")):
            time.sleep(0.05)
        run.terminate()
    deadline = time.monotonic() + 10
    while (left := working_in(project.path)) and time.monotonic() < deadline:
        time.sleep(0.05)
    for pid in left:
        os.kill(pid, signal.SIGKILL)
    assert (run.returncode, left) == (143, [])


def test_a_second_export_does_not_replace_the_first(project):
    export = "export hight-iterative-ecb"
    for line in (export, export, f"{export} -G DATA_WIDTH=16 -o narrow.v"):
        project.dv(line)
    for other in ("-G DATA_WIDTH=16", "--top mine"):
        assert "holds gemel_hight with MODES=1, SHARED_ROUND=1;" in project.dv(
            f"{export} {other}", passes=False
        )
    assert "is not an export" in project.dv(f"{export} -o cipher.v", passes=False)
    assert "[15:0] s_axis_tdata" in (project.path / "narrow.v").read_text()


@pytest.mark.parametrize(
    "line",
    ["prove cipher.toml", "prove block.toml", "cosim cipher.toml --quick --simulator icarus"],
)
def test_a_folder_may_have_any_name(project, tmp_path, monkeypatch, line):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    project.path = project.path.rename(tmp_path / 'it\'s a "new" $folder')
    project.dv(line)
