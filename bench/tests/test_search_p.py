import re

import pytest

from gemel_base.workspace import ROOT
from gemel_bench import search_p

SIM = (3, 0, 2, 1, 7, 4, 5, 6)


def test_derived_tables_are_those_that_sim_prints():
    sigma = (4, 7, 6, 5, 14, 13, 12, 15, 0, 2, 3, 1, 11, 9, 8, 10)
    tau = (3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14)
    assert search_p.derive(search_p.SIGMA, SIM, SIM) == sigma
    assert search_p.derive(search_p.TAU, SIM, SIM) == tau


def test_the_search_finds_kims_choice_for_ssse3():
    ranked = search_p.rank_fixed(search_p.machine("ssse3", 32))
    assert len(ranked) == 40320
    assert ranked[0] == ((0, 1, 2, 3, 6, 4, 5, 7),)


@pytest.mark.parametrize(
    "source",
    sorted(p for p in (ROOT / "sw/simd").rglob("*.c") if "#define ORDER" in p.read_text()),
    ids=lambda path: path.stem,
)
def test_each_kernel_states_the_p_that_it_uses(source):
    text = source.read_text()
    stated = [line.replace(" ", "") for line in re.findall(r"P = ([0-7 ]+)", text)]
    defined = re.findall(r"#define ORDER(?:_\d|S)((?:.*\\\n)*.*)", text)
    assert stated == re.findall(r"0x(\d+)", " ".join(defined))
