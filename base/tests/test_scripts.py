"""A mistake in a script is refused with its line."""

import pytest

from gemel_base.designs.description import read_description
from gemel_base.designs.loading import load
from gemel_base.errors import UsageError

MODULE = """module m (input clk, go, mode, input [63:0] d, output done, output [255:0] q);
endmodule
"""
DESCRIPTION = """computes = "{computes}"
sources = ["m.v"]
top = "m"
script = "s.py"
{more}
ports = {{ clock = "clk" }}
tie = {{ mode = 0 }}
"""


def loaded(folder, script, computes="sha3-256", more=""):
    (folder / "m.v").write_text(MODULE)
    (folder / "s.py").write_text(script)
    (folder / "d.toml").write_text(DESCRIPTION.format(computes=computes, more=more))
    return load("m", read_description(folder / "d.toml"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("host.tick(goo=1)", "unknown input of m 'goo'; did you mean go"),
        ("host.tick(go=2)", "2 does not fit the 1 bits of go"),
        ("host.tick(d=data)", "1080 bits do not fit the 64 of d"),
        ("host.tick(d='text')", "not 'text'"),
        ("host.tick(mode=1)", "drives mode already, as a tie"),
        ("host.tick(clk=1)", "drives clk already, as clock"),
        ("host.tick(0)", "1 cycle or more"),
        ("host.wait('go')", "unknown output"),
        ("host.when('q')", "a flag of one bit"),
        ("host.expect('done')", "must follow a cycle"),
        ("host.tick(d=host.tick()['q'][:8])", "may only be returned"),
        ("while not host.tick()['done']: pass", "cannot look at a value"),
        ("while host.tick()['done'] != 1: pass", "cannot look at a value"),
        ("while True: host.tick()", "over 100000 cycles"),
        ("host.poll(lambda: host.tick()['done'], 2)", "under that mask"),
        ("host.poll(lambda: [host.tick()['q'], host.tick()][0], 0)", "in its last cycle"),
        ("seen = host.tick(); host.poll(lambda: seen['done'], 1)", "in its last cycle"),
        ("n = iter((0, 1)); host.poll(lambda: host.tick(go=next(n))['done'], 1)", "each time"),
        ("host.poll(lambda: (host.tick(), host.set(go=1))[0]['done'], 1)", "each time"),
        ("host.apb()", 'name the port for psel, as in psel="port"'),
        ("host.apb(sel='go')", "unknown signal 'sel'"),
        ("raise SystemExit(0)", "0"),
        ("host.tick(", "never closed"),
    ],
)
def test_a_mistake_is_named(tmp_path, line, cause):
    with pytest.raises(UsageError, match=f"s.py:2: .*{cause}"):
        loaded(tmp_path, f"def drive(host, data):\n    {line}\n    return host.tick()['q']\n")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("def drive(host, data): host.tick()", "must return the answer"),
        ("def drive(host, data): return host.tick()['q'][:31]", "256 bits .* and gives 248"),
        ("def drive(host, data): return bytes(32)", "256 bits .* and gives 0"),
        ("def drive(host, message): pass", r"must define drive\(host, data\)"),
        ("async def drive(host, data): pass", "plain function"),
        ("", "must define drive"),
        (
            "def drive(host, data):\n host.set(go=0); seen = host.tick(); host.set(go=1)\n"
            " host.pause(); return seen['q']",
            "ends with a pause in which go is not at rest",
        ),
    ],
)
def test_it_must_return_all_of_the_answer_as_read(tmp_path, script, cause):
    with pytest.raises(UsageError, match=cause):
        loaded(tmp_path, script)


@pytest.mark.parametrize("key", ["order = 'bytes-reversed'", "gaps = false", "rate = 1024"])
def test_a_key_that_does_not_apply_is_refused(tmp_path, key):
    with pytest.raises(UsageError, match=key.split()[0]):
        loaded(tmp_path, "", more=key)


@pytest.mark.parametrize(
    ("computes", "size", "padding"),
    [
        ("sha3-256", 135, b"\x86"),
        ("keccak-256", 134, b"\x01\x80"),
        ("lsh-256-256", 126, b"\x80\x00"),
        ("lsh-256-256", 128, b"\x80" + bytes(127)),
    ],
)
def test_padding(tmp_path, computes, size, padding):
    check = f"assert host.padded(data)[{size}:].bits == (data[:0] + {padding}).bits"
    script = f"def drive(host, data):\n    {check}\n    return host.tick()['q']\n"
    assert loaded(tmp_path, script, computes, f"lengths = [{size}]").script
