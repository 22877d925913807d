"""However a valid file is damaged, no run ends well with one of its records uncounted."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gemel._engine import Library
from gemel._kat import verdicts
from gemel.vectorfile import Skipped, VectorFileError
from gemel.vectorfile._formats import read_source
from gemel.vectorfile._reading import Choices, Source

# Of each sample: what starts a record, and an answer that must be right.
SHAPES = {
    "nist.rsp": ("^Len", r"^MD = (\w+)"),
    "CMACVerHIGHT.txt": ("^COUNT", r"^T = (\w+)\nVALID"),
    "modes.txt": ("^KEY", r"^CT = (\w+)"),
    "fields.txt": ("^Alg", r"^Out = (\w+)"),
    "ShortMsgKAT_256.txt": ("^Len|^Repeat", r"^MD = (\w+)"),
    "cryptopp.txt": ("^Message|^Key", r"^(?:Digest  |Ciphertext): (\w+)"),
    "acvp.json": ('"tcId', r'"md": "(\w+)'),
    "wycheproof.json": ('"tcId', r'"tag": "(\w+)",\s+"result": "valid'),
}
every_sample = pytest.mark.parametrize("name", SHAPES)


def counted(name, text):
    """The records passed or skipped, or None if `gemel kat` would report a failure or an error."""
    try:
        cases = read_source(Source(Path(name), text, "\n"), Choices()).cases
    except VectorFileError:
        return None
    run = [case for case in cases if not isinstance(case, Skipped)]
    problems = [problem for case in run for _, problem in verdicts(Library(), case)]
    return None if any(problems) else len(problems) + len(cases) - len(run)


def records(name, text):
    return len(re.findall(SHAPES[name][0], text, re.MULTILINE))


def test_the_samples_pass(samples):
    assert {name: counted(name, text) for name, text in samples.items()} == {
        name: records(name, samples[name]) for name in SHAPES
    }


@every_sample
@given(st.data())
def test_a_changed_answer(samples, name, data):
    text = samples[name]
    answers = re.finditer(SHAPES[name][1], text, re.MULTILINE)
    place = data.draw(st.sampled_from([at for each in answers for at in range(*each.span(1))]))
    digit = (int(text[place], 16) + data.draw(st.integers(1, 15))) % 16
    assert counted(name, f"{text[:place]}{digit:x}{text[place + 1 :]}") is None


@every_sample
@given(st.data())
def test_a_misspelt_name(samples, name, data):
    """Of a field, an algorithm, a test or a verdict; or the sign after one."""
    text = samples[name]
    words = re.finditer(r"\b(?![0-9a-fA-F]+\b)[A-Za-z][\w-]*( ?[=:])?", text)
    place = data.draw(st.sampled_from([at for each in words for at in range(*each.span())]))
    typed = data.draw(st.text("aeikmnstx1 :=", max_size=2))
    assert counted(name, text[:place] + typed + text[place + 1 :]) in (None, records(name, text))


@every_sample
def test_every_misspelling_by_one_more_letter(samples, name):
    text = samples[name]
    for word in re.finditer(r"^\s*\"?\w+", text, re.MULTILINE):
        damaged = f"{text[: word.end()]}x{text[word.end() :]}"
        assert counted(name, damaged) in (None, records(name, text)), damaged


@every_sample
def test_every_cut(samples, name):
    text = samples[name]
    for size in range(len(text)):
        found = counted(name, text[:size])
        assert found is None or found >= records(name, text[:size]), text[:size]
