"""Designs whose values are in shares."""

import re

import pytest

# Three shares, of which no part of chi reads all. Its ports are unpacked arrays.
THRESHOLD = """  logic [199:0] s [3], l [3];
  logic [5:0] step;
  for (genvar i = 0; i < 3; i++) assign {result[i], l[i]} = {s[i], linear(s[i])};
  always_ff @(posedge clk) begin
    step <= rst ? 6'd36 : start ? 6'd0 : step + 6'(step != 36);
    done <= !rst && step == 35;
    for (int i = 0; i < 3; i++) begin
      logic [199:0] p, q;
      {p, q} = {s[(i+1)%3], s[(i+2)%3]};
      if (start) s[i] <= state[i];
      else if (step[0]) s[i] <= p ^ ~along(p, 1) & along(p, 2) ^ along(p, 1) & along(q, 2)
        ^ along(q, 1) & along(p, 2) ^ (i == 0 ? 200'(Constants[8*step[5:1]+:8]) : 0);
      else if (step != 36) s[i] <= l[i];
    end
  end
endmodule
"""


@pytest.mark.long
def test_shares_combine_for_all_masks(project):
    output = project.dv("prove masked.toml")
    assert "says nothing of leakage" in output and "New in every cycle: random." in output
    assert "under one pattern of stalls, with any masks" in output
    assert "with any masks and randomness. With all of those zero, for any number" in output
    project.dv("cosim masked.toml --simulator icarus --quick")
    project.edit("masked.sv", "along(a, 2) ^ random);", "along(a, 2) ^ random << 1);")
    project.dv("cosim masked.toml --simulator icarus --quick", passes=False)


@pytest.mark.long
@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("b ^ along(b, 1) & along(b, 2) ^", "b ^"),  # right while the masks are zero
        ("along(a, 2) ^ random);", "along(a, 2) ^ random) ^ 200'(random[31:0] == 32'hfeedc0de);"),
        ("{state_a, state_b};", "{state_a, state_b ^ 200'(state_b[47:8] == 40'h123456789a)};"),
    ],
    ids=["a missing product", "a rare random value", "a rare mask"],
)
def test_a_fault_that_needs_masks_is_refuted(project, right, wrong):
    project.edit("masked.sv", right, wrong)
    project.edit("masked.toml", "top", "operations = 1\ntop")
    output = project.dv("prove masked.toml", passes=False)
    assert "REFUTED" in output and project.replay(output) != 0
    project.edit("masked.sv", wrong, right)
    assert project.replay(output) == 0


@pytest.mark.long
def test_masks_meet_random_traffic(project):
    """The second share is lost if the core has been idle for long, which no pattern tries."""
    project.edit("masked.sv", "  logic [5:0] step;", "  logic [5:0] step;\n  logic [3:0] idle;")
    counter = "idle <= rst || step != 36 ? 0 : idle + 4'(idle != 15);"
    project.edit("masked.sv", "    done <=", f"    {counter}\n    done <=")
    project.edit("masked.sv", "state_a, state_b};", "state_a, idle == 15 ? 200'd0 : state_b};")
    output = project.dv("prove masked.toml", passes=False)
    assert "REFUTED" in output and project.replay(output) != 0


@pytest.mark.long
def test_three_shares_on_unpacked_ports(project):
    path = project.path / "masked.sv"
    text = path.read_text().partition("  logic [199:0] a, b;")[0]
    path.write_text(re.sub(r"(\w+)_a, \w+_b", r"\1 [3]", text) + THRESHOLD)
    project.edit("masked.toml", '["state_a", "state_b"]', '"state"')
    project.edit("masked.toml", '["result_a", "result_b"]', '"result"')
    project.edit("masked.toml", "top", "operations = 1\ntop")
    assert "proved only for one operation" in project.dv("prove masked.toml")
    project.edit("masked.sv", "^ along(q, 1) & along(p, 2)", "")
    output = project.dv("prove masked.toml", passes=False)
    assert project.replay(output) != 0
    project.edit("masked.sv", "along(q, 2)", "along(q, 2) ^ along(q, 1) & along(p, 2)")
    assert project.replay(output) == 0


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ('["state_a", "state_b"]', '["state_a"]', "state needs two or more"),
        ('"state_b"', '"state_b[7:0]"', "of one width"),
        ('"state_b"', '"state_a"', "state_a has two roles"),
        ('"state_b"', '"random"', "random has two roles"),
        ("state = [", "start = [", "unknown role 'start'"),
    ],
)
def test_wrong_shares_are_refused(project, right, wrong, cause):
    project.edit("masked.toml", right, wrong)
    assert cause in project.dv("prove masked.toml", passes=False)
