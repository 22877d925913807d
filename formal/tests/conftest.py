"""What the comparisons of an interpreter with a real processor share."""

import ast
import inspect
import re
import subprocess
from itertools import product
from random import Random
from re import _parser

import pytest

from gemel_formal.engine.code.machine import Leak
from gemel_formal.engine.logic.bits import Logic, from_bytes
from gemel_formal.engine.logic.circuit import node_of
from gemel_formal.engine.verdicts import NotProved

# Few distinct bytes make comparisons come out equal, and counts small, now and then.
ALPHABETS = [range(256)] * 3 + [(0, 1, 0x7F, 0x80, 0xFF), (0, 0xFF), (0, 0, 0, 0, 0, 0, 0, 3, 33)]


def _spellings(parsed, wild):
    def of(kind, value):
        match kind.name:
            case "LITERAL":
                return [chr(value)]
            case "RANGE":
                return list(map(chr, range(value[0], value[1] + 1)))
            case "IN":
                return [text for each in value for text in of(*each)]
            case "BRANCH":
                return [text for each in value[1] for text in _spellings(each, wild)]
            case "SUBPATTERN":
                return _spellings(value[3], wild)
            case "MAX_REPEAT":
                return ["", *_spellings(value[2], wild)] if value[1] == 1 else wild
        raise ValueError(kind)

    return ["".join(parts) for parts in product(*(of(*each) for each in parsed))]


class Instructions:
    """Every form that an assembler takes of every name that an interpreter's source has."""

    states = len(ALPHABETS)

    @staticmethod
    def matching(pattern, wild=()):
        """All that a regular expression matches, with `wild` for each repeat."""
        return {
            text for text in _spellings(_parser.parse(pattern), wild) if re.match(pattern, text)
        }

    @staticmethod
    def cased_in(module):
        """The strings in the patterns of the `match` in its `execute`."""
        nodes = ast.walk(ast.parse(inspect.getsource(module.execute)))
        values = (node.value.value for node in nodes if isinstance(node, ast.MatchValue))
        return {value for value in values if isinstance(value, str)}

    @staticmethod
    def assembled(compiler, header, texts, folder):
        """The texts that are instructions. Each has its parts between semicolons."""
        (folder / "tried.s").write_text("\n".join([header, *texts, ""]))
        command = [compiler, "-c", "tried.s"]
        said = subprocess.run(command, cwd=folder, capture_output=True, text=True).stderr
        wrong = {int(line) - 2 for line in re.findall(r"tried.s:(\d+): ", said)}
        return [text for i, text in enumerate(texts) if i not in wrong]

    @staticmethod
    def inputs(text, size):
        rng = Random(text)
        return [bytes(rng.choices(alphabet, k=size)) for alphabet in ALPHABETS]

    @staticmethod
    def modelled(interpreter, program, function, states):
        """What the function makes of each state, or None if the interpreter refuses it.

        It runs on symbols or, if some operand must be a number, on each state in turn.
        """

        def run(logic, bits):
            machine = interpreter(program, logic)
            machine.call(function, address := machine.allocate(bits, align=64))
            return machine.read(address, len(bits))

        logic, size = Logic(), len(states[0])
        try:
            try:
                before = logic.inputs(8 * size)
                results = [run(logic, before)] * len(states)
            except Leak:
                results = [run(logic, from_bytes(state)) for state in states]
        except NotProved:
            return None
        columns = zip(*map(from_bytes, states))
        patterns = (sum(bit << i for i, bit in enumerate(column)) for column in columns)
        values = logic.simulate(dict(zip(map(node_of, before), patterns)), (1 << len(states)) - 1)
        numbers = (
            sum((values[node_of(bit)] >> i & 1 ^ bit & 1) << at for at, bit in enumerate(bits))
            for i, bits in enumerate(results)
        )
        return [number.to_bytes(size, "little") for number in numbers]


@pytest.fixture(scope="session")
def instructions():
    return Instructions
