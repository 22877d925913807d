"""Answers a `.req` file: the response is the request, with each answer after its case."""

import re
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from .. import vectorfile
from .._engine import Engine
from .._kat import cipher_output, hash_output, require_monte_carlo
from .._monte import CHECKPOINTS, cipher_checkpoint, hash_checkpoint
from ..vectorfile import (
    Case,
    CipherCase,
    CipherMonteCase,
    HashCase,
    HashMonteCase,
    Skipped,
    VectorFileError,
)
from ..vectorfile._infer import digest_bits
from ..vectorfile._order import reverse_blocks
from .outfile import open_output
from .output import say

# A name and its value; None stands for the blank line between records.
_Line = tuple[str, bytes | str] | None


def _answer_name(algorithm: str) -> str:
    if "mac" in algorithm:
        return {"hight": "T", "hmac": "Mac"}.get(algorithm.partition("-")[0], "Output")
    return "MD" if digest_bits(algorithm) else "Output"


def _text(case: CipherCase, text: bytes | None) -> bytes | str:
    if case.algorithm != "hight-cfb1":
        return text or b""
    return "".join(f"{byte:08b}" for byte in text or b"")[: case.bits]


def _hash_chain(engine: Engine, case: HashMonteCase) -> Iterator[_Line]:
    for count in range(CHECKPOINTS):
        output, case = hash_checkpoint(engine, case)
        yield from (None, ("COUNT", str(count)))
        if not digest_bits(case.algorithm):
            yield "Outputlen", str(8 * len(output))
        yield _answer_name(case.algorithm), output


def _cipher_chain(engine: Engine, case: CipherCase) -> Iterator[_Line]:
    for count in range(CHECKPOINTS):
        if count:
            yield from (None, ("COUNT", str(count)), ("KEY", case.key))
            if case.iv:
                yield "CTR" if case.algorithm == "hight-ctr" else "IV", case.iv
            yield "PT", _text(case, case.plaintext)
        ciphertext, case = cipher_checkpoint(engine, case)
        yield "CT", _text(case, ciphertext)


def _answer(engine: Engine, case: Case, byte_order: str) -> Iterator[_Line]:
    if isinstance(case, HashCase):
        output = hash_output(engine, case)
        if case.expected is None:
            yield _answer_name(case.algorithm), output
        elif case.valid is None:
            yield "Result", "P" if output == case.expected else "F"
    elif isinstance(case, CipherCase):
        if case.plaintext is None or case.ciphertext is None:
            decrypt = case.plaintext is None
            text = cipher_output(engine, case, decrypt=decrypt)
            written = reverse_blocks(text) if byte_order == "printed" else text
            yield "PT" if decrypt else "CT", _text(case, written)
    else:
        require_monte_carlo(engine)
        if isinstance(case, HashMonteCase) and case.expected is None:
            yield from _hash_chain(engine, case)
        elif isinstance(case, CipherMonteCase) and case.start.ciphertext is None:
            yield from _cipher_chain(engine, case.start)


def _written(line: _Line, upper_case: bool) -> str:
    if line is None:
        return ""
    name, value = line
    if isinstance(value, bytes):
        value = value.hex().upper() if upper_case else value.hex()
    return f"{name} = {value}"


def answer_request(path: Path, engine: Engine, options: Namespace) -> None:
    cases = vectorfile.read(path, algorithm=options.algorithm, byte_order=options.byte_order)
    if skipped := next((case for case in cases if isinstance(case, Skipped)), None):
        raise VectorFileError(skipped.where, f"cannot answer: {skipped.reason}")
    target = options.output or str(path.with_suffix(".rsp"))
    if not options.output and Path(target).exists():
        raise ValueError(f"{target} already exists; to replace it, name it with --output")

    # Comments in another encoding, such as CP949, pass through as they are.
    request = path.read_text(encoding="utf-8-sig", errors="surrogateescape")
    upper_case = bool(re.search(r"= *[0-9]*[A-F][0-9A-F]*$", request, re.MULTILINE))
    answers = {
        case.where.last_line: [
            _written(line, upper_case) for line in _answer(engine, case, options.byte_order)
        ]
        for case in cases
    }
    response = []
    for number, line in enumerate(request.split("\n"), start=1):
        if not re.fullmatch(r"\s*\w+\s*=\s*\?\s*", line):
            response.append(line)
        response += answers.get(number, [])

    with open_output(target) as write:
        text = "\n".join(response).rstrip("\n") + "\n"
        write(text.encode(errors="surrogateescape"))
    if target != "-":
        say(f"{path}: {len(cases)} answered in {target}")
