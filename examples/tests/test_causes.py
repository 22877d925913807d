"""A failure says where."""

import re

import pytest

LAST = "  assign next = mixed"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("logic z; always @* if (lanes[0]) z = lanes[1];", "z is a latch"),
        ("wire z, y; assign z = y & lanes[0], y = z | lanes[1];", "loop.* through [yz], [yz]"),
        ("wire [199:0] z; assign z = {z[0], z[199:1]} ^ z << 7 ^ z >> 31 ^ lanes;", "loop.* z"),
        ("supply0 z;", "z is a supply0 net"),
        ("tri1 z;", "z is a tri1 net"),
        ("logic z = 0; always if (lanes[0]) $error;", "does not begin with an event control"),
        ("logic z; always begin z = 0; end", "no event control never ends"),
        ("logic z; always_comb z = lanes[3:0] * 1.5 > 99;", "no model of an expression"),
    ],
)
def test_what_cannot_be_read_has_its_line(project, code, cause):
    line = (project.path / "keccak_round.sv").read_text().partition(LAST)[0].count("\n") + 1
    project.edit("keccak_round.sv", LAST, f"{code}\n{LAST} ^ 200'(z)")
    output = project.dv("prove keccak_round.toml", passes=False)
    assert re.search(f"NOT PROVED .*keccak_round.sv:{line}: .*{cause}", output)


@pytest.mark.parametrize(
    ("fault", "place"),
    [
        ("next ^ 200'(number == 17) << 8", "round 17, word 1"),
        ("next ^ 200'(number == 5) << 16", "round 5, word 2"),
        ("next ^ 200'(number == 17 && next[9]) << 24", "round 17, word 3"),
    ],
)
@pytest.mark.long
def test_a_late_fault_has_its_round(project, fault, place):
    project.edit("permutation.sv", "lanes <= next;", f"lanes <= {fault};")
    assert re.search(
        f"first difference: {place}", project.dv("prove permutation.toml", passes=False)
    )


def test_a_handshake_names_the_register_that_it_depends_on(project):
    late = "logic stale; always @(posedge aclk) if (taken) stale <= 0; assign s_tready = !stale &&"
    project.edit("counter_mode.sv", "assign s_tready =", late)
    output = project.dv("prove counter_mode.toml", passes=False)
    assert "s_tready in cycle 2 depends on the register stale (which the reset leaves" in output


@pytest.mark.long
def test_an_input_that_only_delays_the_answer_is_named_and_then_tied(project):
    project.edit("cipher.v", "round + busy;", "round + (busy && !test_mode);")
    project.edit("cipher.v", "round == 6'd31;", "round == 6'd31 && !test_mode;")
    project.edit("cipher.toml", "test_mode = 0", "")
    output = project.dv("prove cipher.toml", passes=False)
    assert "the wait for finished depends on the input test_mode" in output
    project.dv("init cipher.v -I inc -o mine.toml")
    assert "\ntest_mode = 0" in (project.path / "mine.toml").read_text()
