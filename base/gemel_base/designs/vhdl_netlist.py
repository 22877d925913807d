"""The Verilog that GHDL writes: the cells that it gets wrong, and the delays that it drops."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import partial

from gemel_base.errors import UsageError

# It has these as unsigned, which is wrong for a negative operand.
_REMAINDER = re.compile(r"= (\S+) % (\S+); // s(?:mod|rem)")
# Two shifts from one place, which lose bits if the distance is more than the width.
_ROTATION = re.compile(
    r"(?P<head>(?P<place>  /\* \S+ +\*/\n)  assign \S+ = (?P<word>\S+) (?:<<|>>)) (?P<by>\S+);\n"
    r"(?P<rest>(?:(?P=place).*\n){1,2}(?P=place)  assign \S+ = (?P=word) (?:<<|>>)) \S+;"
)
_TRUNCATION = re.compile(r"(/\* (\S+) +\*/\n  assign \S+ =) (\S+)\[(\d+)(?::0)?\]; +// trunc")
_GENERICS = re.compile(r"^  (\S+) #\(\n(?:    \..*\n)+", re.MULTILINE)
_COPY = re.compile(r"(\w+) = (\w+); // \(i?signal\)")
_EDGE = re.compile(r"always @\((?:pos|neg)edge (\w+)")
_INSTANCE = re.compile(r"^  (\S+) \S+ \(\n((?:    \..*\n)+)", re.MULTILINE)


def corrected(verilog: str, signed_resizes: Collection[str]) -> str:
    def with_its_sign(cut: re.Match[str]) -> str:
        head, place, word, top = cut.groups()
        rest = f", {word}[{int(top) - 1}:0]" * (top != "0")
        return f"{head} {{$signed({word}) < 0{rest}}};" if place in signed_resizes else cut[0]

    verilog = _REMAINDER.sub(r"= $signed(\1) < 0 || $signed(\2) < 0 ? 'x : \1 % \2;", verilog)
    width = r"$bits(\g<word>)"
    rotation = rf"\g<head> \g<by> % {width};\n\g<rest> {width} - \g<by> % {width};"
    return _TRUNCATION.sub(with_its_sign, _ROTATION.sub(rotation, verilog))


def with_integer_generics(verilog: str, integers: Mapping[tuple[str, str], bool]) -> str:
    """GHDL gives a Verilog module the bits of an integer's range, with no sign."""

    def as_integer(module: str, generic: re.Match[str]) -> str:
        name, bits = generic.groups()
        if (is_natural := integers.get((module.lower(), name.lower()))) is None:
            return generic[0]
        if len(bits) < 32 and bits[0] == "1" and not is_natural:
            raise UsageError(f"GHDL loses the sign of {name} of {module}; declare it as integer")
        return f".{name}(32'sb{bits:0>32})"

    return _GENERICS.sub(
        lambda all_: re.sub(r"\.(\w+)\(\d+'b([01]+)\)", partial(as_integer, all_[1]), all_[0]),
        verilog,
    )


def delayed_clocks(verilog: str) -> Iterator[str]:
    """A copy of a clock is a delta late, so its registers see what the others have just taken."""
    delays: dict[tuple[str, str], set[int]] = {}  # from a module's net to the registers on it
    for module, text in re.findall(r"^module (\S+)(.*?)^endmodule", verilog, re.M | re.S):
        copies, clocks = dict(_COPY.findall(text)), {(net, 0) for net in _EDGE.findall(text)}
        for part, connections in _INSTANCE.findall(text):
            for port, net in re.findall(r"\.(\w+)\((\w+)\)", connections):
                clocks |= {(net, delay) for delay in delays.get((part, port), ())}
        for net, delay in sorted(clocks):
            way = [net]
            while way[-1] in copies and copies[way[-1]] not in way:
                way.append(copies[way[-1]])
            (found := delays.setdefault((module, way[-1]), set())).add(delay + len(way) - 1)
            if len(found) > 1:
                yield (
                    f"in {module}, only some registers get the clock {way[-1]} through a signal "
                    "assignment, which a simulator delays"
                )
