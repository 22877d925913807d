"""`gemel-dv` on Gemel's own cores, from a folder outside the checkout."""

import json
import subprocess

import pytest

from gemel_cli.settings import Settings


@pytest.fixture
def gemel_dv(tmp_path):
    def run(line, passes=True):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        done = subprocess.run(["gemel-dv", *line.split()], cwd=tmp_path, **options)
        assert (done.returncode == 0) == passes and "Traceback" not in done.stdout, done.stdout
        return done.stdout

    return run


@pytest.mark.long
def test_a_core_is_proved_and_simulated_at_the_users_parameters(gemel_dv, tmp_path):
    core = "hight-iterative-ecb -G DATA_WIDTH=16"
    gemel_dv(f"formal {core}")
    proofs = json.loads((tmp_path / "build/reports/formal-narrowed.json").read_text())
    own = [p["family"] for p in proofs if p["target"] == "hight-iterative-ecb with DATA_WIDTH=16"]
    assert own == ["stream", "secrecy"] and proofs[0]["family"] == "iterated"
    gemel_dv(f"regress {core} --quick --simulator icarus --filter tails --waves")
    (source,) = tmp_path.glob("build/sim/**/dump.fst")
    assert source.stat().st_size
    assert "Failed" not in gemel_dv("report")
    page = (tmp_path / "build/report.html").read_text()
    assert f"gemel-dv formal {core}" in page and "0 failed, 2 passed" in page


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("formal -G DATA_WIDTH=16", "--parameter does not apply"),
        ("regress hight-round --seeds 0", "--seeds must be a whole number from 1"),
        ("regress hight-round --seed 1 --seed 2", "--seed is given twice"),
        ("regress hight-round --all", "unrecognized arguments: --all"),
        ("synth core.toml", "core.toml: No such file"),
        ("synth sha3-265", "did you mean sha3-256?"),
        ("prove-netlists keccak-200", "not a stream core"),
        ("cosim sha3-256", "name a description, or else one --algorithm"),
    ],
)
def test_a_bad_option_gets_one_line(gemel_dv, line, cause):
    (said,) = gemel_dv(line, passes=False).splitlines()
    assert cause in said


def test_a_run_is_repeated_in_the_words_that_started_it():
    values = {"CONFIG": "lsh-256", "PARAMS": ["A=1", "B=2"], "QUICK": "1", "JOBS": "3"}
    settings = Settings(values, values, "regress", by_make=False)
    for name in values:
        settings.text(name)
    again = "gemel-dv regress lsh-256 -G A=1 -G B=2 --quick --filter 'a|b'"
    assert settings.command_line(FILTER="a|b") == again
