"""`make prove-perm` and `make prove`, as a user types them."""

from concurrent.futures import ThreadPoolExecutor

import pytest

NEON = "3 0 2 1 7 4 5 6"

HIGHT_ROUND = """\
module my_round(input [63:0] x, input [31:0] sk, output [63:0] y);
  function [7:0] f0(input [7:0] v);
    f0 = {v[6:0], v[7]} ^ {v[5:0], v[7:6]} ^ {v[0], v[7:1]}; endfunction
  function [7:0] f1(input [7:0] v);
    f1 = {v[4:0], v[7:5]} ^ {v[3:0], v[7:4]} ^ {v[1:0], v[7:2]}; endfunction
  wire [7:0] y2 = x[15:8] + (f1(x[7:0]) ^ sk[7:0]), y4 = x[31:24] ^ (f0(x[23:16]) + sk[15:8]);
  wire [7:0] y6 = x[47:40] + (f1(x[39:32]) ^ sk[23:16]), y0 = x[63:56] ^ (f0(x[55:48]) + sk[31:24]);
  assign y = {x[55:48], y6, x[39:32], y4, x[23:16], y2, x[7:0], y0};
endmodule
"""
PORTS = 'ports = { state = "x", subkeys = "sk", result = "y" }'


def described(source, ports=PORTS):
    path = source.with_suffix(".toml")
    path.write_text(
        f'computes = "hight-round"\ntop = "my_round"\nsources = ["{source.name}"]\n{ports}'
    )
    return "prove", f"DESIGN={path}"


def test_a_permutation_is_derived_and_proved(make):
    output = make("prove-perm", "W=32", "P=3,0, 2,1,7,4,5,6")
    assert "sigma' = 4 7 6 5 14 13 12 15 0 2 3 1 11 9 8 10\n" in output
    assert "tau'   = 3 0 1 2 7 4 5 6 11 8 9 10 15 12 13 14\n" in output
    assert "gamma' = 24 0 16 8 0 24 16 8\n" in output
    assert output.count("proved") == 3


def test_a_wrong_table_gets_a_counterexample(make):
    output = make("prove-perm", "W=32", f"P={NEON}", "GAMMA=24 0 16 8 0 24 8 16", passes=False)
    assert "REFUTED" in output and "expected" in output and "counterexample.txt" in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["W=16", f"P={NEON}"], "W must be 32"),
        (["W=32", f"P={NEON}", "SIGAM=0"], "unknown variable 'SIGAM'; did you mean SIGMA?"),
        (["W=32", "P=0 1 2"], "needs 8 or 16 numbers, not 3"),
        (["W=32", "P=0 1 2 3 4 5 6 6"], "it lacks 7"),
        (["W=32", f"P={NEON} 8 9 10 11 12 13 14 15"], "splits a Mix pair: P[0] = 3 and P[8] = 8"),
        (["W=32", "P=$(shell false) `x`"], "'$(shell'"),
        (["W=32", f"P={NEON}", "GAMMA=0 0 0 0 0 0 0 32"], "below 32"),
    ],
)
def test_a_bad_permutation_is_refused(make, arguments, message):
    assert message in make("prove-perm", *arguments, passes=False)


def test_a_users_round(make, tmp_path):
    source = tmp_path / "it's my round.v"
    assert "round.v" in make(*described(source), passes=False)

    source.write_text(HIGHT_ROUND, encoding="utf-8-sig", newline="\r\n")
    assert "proved" in make(*described(source))
    assert "needs a port for state" in make(*described(source, "[ports]"), passes=False)
    swapped = 'ports = { state = "sk", subkeys = "x", result = "y" }'
    assert "sk has 32 bits, but state needs 64" in make(*described(source, swapped), passes=False)

    source.write_text(HIGHT_ROUND.replace("+ sk[31:24]", "^ sk[31:24]"))
    assert "result word 0 is" in make(*described(source), passes=False)
    source.write_text(HIGHT_ROUND.replace("endmodule", "oops endmodule"))
    assert "Yosys cannot read my_round" in make(*described(source), passes=False)


def test_two_runs_at_once_each_judge_their_own_module(make, tmp_path):
    def prove(name, text, passes):
        (tmp_path / name).write_text(text)
        return make(*described(tmp_path / name), passes=passes)

    with ThreadPoolExecutor() as pool:
        right = pool.submit(prove, "right.v", HIGHT_ROUND, True)
        wrong = pool.submit(prove, "wrong.v", HIGHT_ROUND.replace("+ sk[31", "^ sk[31"), False)
    assert "proved" in right.result() and "REFUTED" in wrong.result()
