"""What is converted does as GHDL's simulator does, or else comes with a doubt."""

import subprocess

import pytest

from gemel_base.designs.vhdl import Vhdl
from gemel_base.errors import UsageError

pytestmark = pytest.mark.ghdl

HEAD = "library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;\n"
ENTITY = """entity e is port (clk : in std_logic; a, b : in std_logic_vector(3 downto 0);
  y : out std_logic_vector(0 to {last})); end;
architecture r of e is {declarations}
begin
{statements}
end;
"""
VHDL_BENCH = """entity bench is end;
architecture r of bench is
  signal x : std_logic_vector(7 downto 0); signal y : std_logic_vector(0 to {last});
begin
  u : entity work.e port map ('0', x(7 downto 4), x(3 downto 0), y);
  process begin
    for i in 0 to 255 loop
      x <= std_logic_vector(to_unsigned(i, 8)); wait for 1 ns;
      std.textio.write(std.textio.output, to_string(y) & LF);
    end loop;
    wait;
  end process;
end;
"""
VERILOG_BENCH = """module bench;
  reg [7:0] x; wire [{last}:0] y;
  e u (1'b0, x[7:4], x[3:0], y);
  initial for (int i = 0; i < 256; i++) begin x = i; #1 $display("%b", y); end
endmodule
"""
VERILOG_PART = """module part #(parameter N = 0, M = 0) (output y);
  assign y = N < 0 && M - 4 < 0;
endmodule
"""


def converted(folder, declarations, statements, bits=4):
    text = ENTITY.format(last=bits - 1, declarations=declarations, statements=statements)
    (folder / "e.vhd").write_text(HEAD + text)
    vhdl = Vhdl({"work": [folder / "e.vhd"]}, "08", folder)
    return vhdl.convert("e", {}), vhdl.doubts


def lines_of(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    return done.stdout.splitlines()


def in_icarus(folder, bits, *files):
    (folder / "bench.sv").write_text(VERILOG_BENCH.format(last=bits - 1))
    lines_of(folder, "iverilog", "-g2012", "bench.sv", *files)
    return lines_of(folder, "vvp", "-n", "a.out")


VALUES = [
    "rotate_left(unsigned(a), to_integer(unsigned(b)))",
    "rotate_right(unsigned(a(2 downto 0)), to_integer(unsigned(b)))",
    "rotate_left(unsigned(a), 5)",
    "resize(signed(a), 2)",
    "resize(signed(a), 1)",
    "resize(unsigned(a), 2)",
]
CONDITIONS = {
    "numeric_std": [
        "unsigned(a) = 16",
        "unsigned(a) < 2 ** 4 + 1",
        "17 > unsigned(a)",
        "signed(a)\t>=\t-- a sign follows\n -9",
        "signed(a) /= 9",
        "unsigned(a(1 downto 0)) <= to_integer(unsigned(b))",
    ],
    "numeric_std_unsigned": ["a = 16", "17 > a"],
    "std_logic_unsigned": ["a = 16"],
    "std_logic_signed": ["a = 9"],
}


def test_operators_do_as_in_simulation(tmp_path):
    cases = [("numeric_std", f"v := std_logic_vector(resize({each}, 4));") for each in VALUES]
    for package, conditions in CONDITIONS.items():
        cases += [(package, f'v := x"1" when {each} else x"0";') for each in conditions]
    statements = "\n".join(
        f"process (a, b) use ieee.{package}.all; variable v : std_logic_vector(3 downto 0);"
        f" begin {statement} y({4 * i} to {4 * i + 3}) <= v; end process;"
        for i, (package, statement) in enumerate(cases)
    )
    verilog, doubts = converted(tmp_path, "", statements, bits := 4 * len(cases))
    (tmp_path / "bench.vhd").write_text(HEAD + VHDL_BENCH.format(last=bits - 1))
    simulation = "ghdl -c --std=08 -fsynopsys e.vhd bench.vhd -r bench --ieee-asserts=disable"
    right = lines_of(tmp_path, *simulation.split())
    assert len(right) == 256 and in_icarus(tmp_path, bits, verilog) == right and not doubts


def test_verilog_gets_an_integer_with_its_sign(tmp_path):
    (tmp_path / "part.v").write_text(VERILOG_PART)
    part = (
        "component part generic (N : integer; M : natural range 0 to 3); port (y : out std_logic);"
    )
    part += " end component;"
    instance = "u : part generic map (-3, 3) port map (y(0));"
    verilog, _ = converted(tmp_path, part, instance, 1)
    assert set(in_icarus(tmp_path, 1, verilog, "part.v")) == {"1"}
    with pytest.raises(UsageError, match="sign of N of part"):
        converted(tmp_path, part.replace("integer", "integer range -4 to 3"), instance, 1)


READS_B = "impure function f return std_logic_vector is begin return b; end;"
COPY = "signal late : std_logic; signal s : std_logic_vector(3 downto 0);"
RAM = """process (clk)
  type words is array (0 to 15) of std_logic_vector(3 downto 0); variable ram : words;
begin
  if rising_edge(clk) then
    ram(to_integer(unsigned(a))) := b; y <= ram(to_integer(unsigned(b)));
  end if;
end process;"""
HIDDEN = "process (all) begin y <= a;\n-- {0}off\ny <= b;\n-- {0}on\nend process;"


def clocked(clock, statement):
    return f"process ({clock}) begin if rising_edge({clock}) then {statement} end if; end process;"


@pytest.mark.parametrize(
    ("declarations", "statements", "cause"),
    [
        ("", 'with a select? y <= a when "1-0-", b when others;', "drops a choice"),
        ("", "y <= a when b(0) = 'H' else b;", "'H' and 'L'"),
        ("", "y <= a, b after 1 ns;", "first value of a waveform"),
        ("", 'y <= a when "="(unsigned(a), 16) else b;', "cut this integer"),
        ("", RAM, "make it a signal"),
        ("", HIDDEN.format("pragma translate "), "more than assertions"),
        ("", HIDDEN.format("RTL_SYNTHESIS "), "more than assertions"),
        (READS_B, "y <= a xor f;", "behind the back"),
        ("", "process (a) procedure p is begin y <= b; end; begin p; end process;", "the back"),
        (COPY, "late <= clk;" + clocked("clk", "s <= a;") + clocked("late", "y <= s;"), "delays"),
    ],
)
def test_a_second_reading_is_named(tmp_path, declarations, statements, cause):
    (doubt,) = converted(tmp_path, declarations, statements)[1]
    assert cause in doubt


def test_their_harmless_forms_pass(tmp_path):
    statements = [
        "late <= clk;",
        clocked("late", "s <= a xor f;"),
        'process (all) begin with a select? y <= s when "1000", f when others; end process;',
    ]
    assert not converted(tmp_path, READS_B + COPY, "\n".join(statements))[1]


def test_every_file_that_the_top_needs_is_looked_at(tmp_path):
    ports = "port (clk, a : in std_logic; y : out std_logic)"
    function = "function weak (a : std_logic) return boolean"
    files = {
        "top": f"entity top is {ports}; end; architecture r of top is signal late, s : std_logic;"
        f" component part {ports}; end component; begin late <= clk;"
        f" u : part port map (clk, a, s); v : part port map (late, s, y); end;",
        "inside": "library other; architecture r of part is begin "
        + clocked("clk", "if other.p.weak(a) then y <= 'L'; end if;")
        + " end;",
        "part": f"entity part is {ports}; end;",
        "body": f"package body p is {function} is begin return a = 'H'; end; end;",
        "package": f"package p is {function}; end;",
    }
    for name, text in files.items():
        (tmp_path / f"{name}.vhd").write_text(HEAD + text)
    paths = [tmp_path / f"{name}.vhd" for name in files]
    (vhdl := Vhdl({"other": paths[3:], "work": paths[:3]}, "08", tmp_path)).convert("top", {})
    for cause in ("inside.vhd:2", "body.vhd:2", "in top, only some registers"):
        assert any(cause in doubt for doubt in vhdl.doubts), vhdl.doubts
