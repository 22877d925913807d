"""No variable is ignored: a run is about what the user asked for, or it does not start."""

import re
import subprocess
from pathlib import Path

import pytest

from gemel_base.workspace import ROOT
from gemel_cli.table import COMMANDS, SETTINGS


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("cosim DECRYTP=1", "make cosim: unknown variable 'DECRYTP'; did you mean DECRYPT?"),
        ("regress seed=2", "did you mean SEED?"),
        ("CONFG=lsh-256", "make all: unknown variable 'CONFG'; did you mean CONFIG?"),
        ("formal BOARD=ulx3s", "unknown variable 'BOARD'; choose from ALL"),
        ("formal PARAMS=DATA_WIDTH=16", "PARAMS does not apply"),
        ("regress PARAMS=DATA_WIDTH=16", "PARAMS does not apply"),
        ("formal CONFIG=hight-iterative PARAMS=WIDTH=16", "did you mean DATA_WIDTH?"),
        ("test-c FILTER=x", "unknown variable 'FILTER'"),
        ("clean it's;x=1", 'unknown variable "it\'s;x"'),
        ("regress CONFIG=lsh-1024", "unknown configuration 'lsh-1024'"),
        ("regress CONFIG=hight-round FILTER=nothing", "FILTER matches no"),
        ("regress FILTER=(", "not a regular expression"),
        ("regress CONFIG=accel", "has no bench here"),
        ("regress SEEDS=0", "SEEDS must be a whole number from 1"),
        ("mutate CONFIG=keccak-200", "not a stream core"),
        ("export", "choose from lsh-256"),
        ("export CONFIG=lsh-256 PARAMS=W=64", "unknown parameter 'W'"),
        ("export CONFIG=lsh-256 PARAMS=MIX_UNITS=1;x", "a value with no spaces"),
        ("export CONFIG=lsh-256 PARAMS=MIX_UNITS=4294967297", "cannot hold 4294967297"),
        ("synth FAMILY=stratix", "FAMILY must be"),
        ("synth CONFIG=lsh-256 TOP=x", "TOP does not apply"),
    ],
)
def test_a_bad_variable_gets_one_line(refusal, command, message):
    assert message in refusal(*command.split())


@pytest.mark.long
def test_a_filter_does_not_hide_the_proofs_that_need_all(make, refusal):
    assert "run only with ALL=1" in refusal("formal", "FILTER=lsh256_avx512_phased")
    output = make("formal", FILTER="specification hight_neon_byteslice")
    assert "1 proved" in output and "Not run: 2 of the matching lines" in output


def test_makes_own_variables_are_allowed(make):
    make("help", CC="cc", CFLAGS="-O1", LDFLAGS="", JOBS=1)


def test_a_variable_needs_only_one_goal_that_takes_it(make):
    assert "Wrote module" in make("help", "export", CONFIG="hight-round")


def test_a_parent_projects_variables_are_its_own(make, tmp_path):
    (tmp_path / "Makefile").write_text(f"all:\n\t$(MAKE) -C {ROOT} help $(TYPED)\n")
    make(root=tmp_path, VERBOSE=1)
    assert "unknown variable 'FILE'" in make(root=tmp_path, TYPED="FILE=x", passes=False)


def test_the_help_lists_every_command_and_begins_with_a_dozen(make):
    first, _, rest = make("help").partition("\n\n")
    assert len(re.findall(r"^  \w", first, re.MULTILINE)) == 12
    listed = re.findall(r"^  (\S+)", f"{first}\n{rest}", re.MULTILINE)
    assert COMMANDS.keys() - listed == {"init", "files", "lint-registers"}
    assert all("\n  " in group for group in rest.split("\n\n"))


def test_every_setting_belongs_to_a_command():
    assert {name for command in COMMANDS.values() for name in command.names()} == set(SETTINGS)


def test_some_target_runs_each_file_of_tests():
    def tracked(pattern):
        return subprocess.check_output(["git", "ls-files", pattern], cwd=ROOT, text=True).split()

    recipes = "".join((ROOT / name).read_text() for name in tracked("*.mk")).replace("\\\n", " ")
    words = " ".join(re.findall(r"^\t.*(?:pytest|C_TESTS)(.*)", recipes, re.MULTILINE)).split()
    words.append("sw/cuda/tests")  # sw/tests/c/test_cuda.py runs these
    files = [Path(name) for name in tracked("*/test_*.py")]
    assert files and not [path for path in files if not any(map(path.is_relative_to, words))]
