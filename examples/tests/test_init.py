"""`gemel-dv init` on RTL."""

import tomllib

import pytest


@pytest.mark.parametrize(
    ("name", "sources"),
    [
        ("cipher", "cipher.v -I inc"),
        ("keccak_round", "keccak_round.sv"),
        ("permutation", "keccak_round.sv permutation.sv"),
        ("counter_mode", "counter_mode.f"),
    ],
)
def test_what_it_writes_is_proved_as_it_is(project, name, sources):
    project.dv(f"init {sources} -o mine.toml")
    text = (project.path / "mine.toml").read_text()
    assert "short trials gave right answers" in text
    mine, right = tomllib.loads(text), tomllib.loads((project.path / f"{name}.toml").read_text())
    assert (mine.get("tie", {}), mine.get("latency")) == (
        right.get("tie", {}),
        right.get("latency"),
    )
    project.dv("prove mine.toml")


def test_names_need_not_help(project):
    text = (project.path / "cipher.v").read_text().replace("rst_n", "rst")
    for number, name in enumerate(("clk", "go", "busy", "finished")):
        text = text.replace(name, f"p{number}")
    (project.path / "cipher.v").write_text(text)
    project.dv("init cipher.v -I inc -o mine.toml")
    ports = tomllib.loads((project.path / "mine.toml").read_text())["ports"]
    assert (ports["clock"], ports["reset"], ports["start"]) == ("p0", "!rst", "p1")
    assert ports["done"] in ("!p2", "p3")


def test_a_wrong_design_gets_guesses_that_say_so_and_nothing_is_overwritten(project):
    project.edit("cipher.v", "7'h5a", "7'h5b")
    project.dv("init cipher.v -I inc -o mine.toml")
    text = (project.path / "mine.toml").read_text()
    assert "no trial gave a right answer" in text and 'start = "go"' in text
    assert "REFUTED" in project.dv("prove mine.toml", passes=False)
    assert "File exists" in project.dv("init cipher.v -I inc -o mine.toml", passes=False)


def test_a_clock_is_found_with_no_algorithm(project):
    (project.path / "m.v").write_text(
        "module m(input c, d, output reg q); always @(negedge c) q <= d; endmodule"
    )
    project.dv("init m.v")
    assert 'clock = "!c"' in (project.path / "m.toml").read_text()


def test_gemels_own_ports_are_known(project):
    project.dv("export hight-iterative-ecb -o core.v")
    project.dv("init core.v -o mine.toml")
    mine = tomllib.loads((project.path / "mine.toml").read_text())
    assert mine["computes"] == "hight-core" and mine["variant"]["MODES"] == 1
