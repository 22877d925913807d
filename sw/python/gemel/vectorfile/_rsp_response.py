"""The response to a `.req` file: the request, with each answer after its case."""

import re
from collections.abc import Iterator

from ._algorithms import digest_bits, is_mac
from ._cases import Case, CipherCase, CipherMonteCase, HashCase, HashChainCase, LongHashCase
from ._dialects import Dialect
from ._order import reverse_blocks, rotated_to_high
from ._reading import Reading
from ._records import assignment, is_placeholder

# The number of the request's line that it follows, and the new line.
_Addition = tuple[int, str]


class _Writer:
    def __init__(self, reading: Reading, dialect: Dialect) -> None:
        self._reading, self._dialect = reading, dialect
        # Hex is written in the request's letter case or, if it shows none, in the dialect's.
        values = (found[1] for found in map(assignment, reading.source.lines) if found)
        sample = next((v for v in values if re.fullmatch("[0-9]*[a-f][0-9a-f]*", v.lower())), None)
        self._upper_case = sample.isupper() if sample else dialect.upper_case

    def additions(self, asked: Case, solved: list[Case]) -> Iterator[_Addition]:
        last = asked.where.last_line
        answer = solved[0]
        if isinstance(asked, LongHashCase) and isinstance(answer, LongHashCase):
            asked, answer = asked.piece, answer.piece
        if isinstance(asked, HashCase) and isinstance(answer, HashCase):
            yield from ((last, line) for line in self._hash(asked, answer))
        elif isinstance(asked, CipherCase) and isinstance(answer, CipherCase):
            if asked.plaintext is None:
                yield last, self._text("PT", answer, answer.plaintext)
            elif asked.ciphertext is None:
                yield last, self._text("CT", answer, answer.ciphertext)
        elif isinstance(asked, CipherMonteCase) and asked.start.ciphertext is None:
            yield from self._cipher_chain(asked, [c for c in solved if isinstance(c, CipherCase)])
        elif isinstance(answer, HashChainCase):
            yield from self._hash_chain(asked, answer)

    def _hex(self, name: str, value: bytes | None) -> str:
        digits = (value or b"").hex()
        return f"{name} = {digits.upper() if self._upper_case else digits}"

    def _hash(self, asked: HashCase, answer: HashCase) -> Iterator[str]:
        if asked.expected is None:
            output = answer.expected or b""
            if asked.where in self._reading.high_outputs:
                output = rotated_to_high(output, asked.output_bits)
            yield self._hex(_answer_name(asked.algorithm), output)
        elif asked.valid is None:
            valid, invalid = self._dialect.verdicts
            yield valid if answer.valid else invalid

    def _hash_chain(self, asked: Case, answer: HashChainCase) -> Iterator[_Addition]:
        for count, (where, output, bits) in enumerate(answer.checkpoints):
            if not isinstance(asked, HashChainCase):
                yield where.last_line, ""
                yield where.last_line, f"{self._dialect.count_name} = {count}"
            elif asked.checkpoints[count].expected is not None:
                continue
            if not digest_bits(answer.algorithm):
                yield where.last_line, f"Outputlen = {bits}"
            yield where.last_line, self._hex(_answer_name(answer.algorithm), output)

    def _text(self, name: str, case: CipherCase, text: bytes | None) -> str:
        if case.algorithm == "hight-cfb1":
            digits = "".join(f"{byte:08b}" for byte in text or b"")
            return f"{name} = {digits[: case.bits]}"
        is_printed = self._reading.choices.byte_order == "printed"
        return self._hex(name, reverse_blocks(text) if is_printed else text)

    def _cipher_chain(self, asked: CipherMonteCase, chain: list[CipherCase]) -> Iterator[_Addition]:
        where = asked.where
        own_lines = self._reading.source.lines[where.line - 1 : where.last_line]
        if not any(line.lower().startswith("count") for line in own_lines):
            yield where.line - 1, "COUNT = 0"
        for count, case in enumerate(chain):
            lines = []
            if count:
                lines = ["", f"COUNT = {count}", self._hex("KEY", case.key)]
                if case.iv:
                    lines.append(
                        self._hex("CTR" if case.algorithm == "hight-ctr" else "IV", case.iv)
                    )
                lines.append(self._text("PT", case, case.plaintext))
            lines.append(self._text("CT", case, case.ciphertext))
            yield from ((where.last_line, line) for line in lines)


def _answer_name(algorithm: str) -> str:
    if is_mac(algorithm):
        return {"hight": "T", "hmac": "Mac"}.get(algorithm.partition("-")[0], "Output")
    return "MD" if digest_bits(algorithm) else "Output"


def response(reading: Reading, dialect: Dialect, solved: list[list[Case]]) -> str:
    writer = _Writer(reading, dialect)
    after: dict[int, list[str]] = {}
    for asked, answers in zip(reading.cases, solved, strict=True):
        for number, line in writer.additions(asked, answers):
            after.setdefault(number, []).append(line)

    lines = after.get(0, [])
    for number, line in enumerate(reading.source.text.split("\n"), start=1):
        name, value = assignment(line) or ("", "")
        if not is_placeholder(value) or name.lower() == "text":
            lines.append(line)
        lines += after.get(number, [])
    text = "\n".join(lines).rstrip("\n") + "\n"
    return text.replace("\n", reading.source.newline)
