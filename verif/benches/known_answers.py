"""Published answers, through the RTL."""

import functools
from dataclasses import replace
from pathlib import Path

from gemel import vectorfile
from gemel.vectorfile import CipherCase, CipherMonteCase, HashCase, HashMonteCase
from verif.benches.context import amount, findings, plan
from verif.benches.driver import StreamDriver
from verif.benches.transfers import transfer
from verif.model import Message

FOLDERS = {"lsh": ["lsh"], "kec": ["sha3", "shake", "keccak-legacy"], "hig": ["hight"]}

# From KS X 3262's reference code, FIPS 202's examples and TTAK.KO-12.0040/R1 (in KISA's order).
BUILT_IN = {
    Message("lsh-256-256", b""): "f3cd416a03818217726cb47f4e4d2881c9c29fd445c18b66fb19dea1a81007c1",
    Message("sha3-256", b""): "a7ffc6f8bf1ed76651c14756a061d662f580ff4de43b49fa82d80a4b80f8434a",
    Message(
        "hight-ecb",
        bytes.fromhex("7766554433221100"),
        key=bytes.fromhex("00112233445566778899aabbccddeeff"),
    ): "d8e643e5729fce23",
}


@functools.cache
def _files(primitive: str) -> list[list[vectorfile.Case]]:
    root = plan().vectors
    folders = [Path(root, name) for name in FOLDERS[primitive[:3]]] if root else []
    paths = sorted(path for folder in folders for path in folder.rglob("*") if path.is_file())
    return [
        vectorfile.read(path, byte_order="printed" if "printed" in path.name else "kisa")
        for path in paths
    ]


def _cipher_message(case: CipherCase) -> Message:
    return Message(case.algorithm, case.plaintext or b"", key=case.key, iv=case.iv or bytes(8))


def _answers(case: vectorfile.Case) -> list[tuple[Message, bytes]]:
    if isinstance(case, HashCase) and case.expected is not None and case.valid and not case.offset:
        message = Message(case.algorithm, case.message, -case.message_bits % 8, case.output_bits)
        return [(message, case.expected)]
    if isinstance(case, CipherCase) and case.plaintext and case.ciphertext:
        message = _cipher_message(case)
        backward = replace(message, data=case.ciphertext, decrypt=True)
        return [(message, case.ciphertext), (backward, case.plaintext)]
    return []


async def known_answers(driver: StreamDriver) -> None:
    core = driver.core
    pairs = [(message, bytes.fromhex(answer)) for message, answer in BUILT_IN.items()]
    for cases in _files(core.primitive()):
        found = [p for case in cases for p in _answers(case) if p[0].algorithm in core.algorithms]
        if not plan().every_vector:
            short = [pair for pair in found if len(pair[0].data) <= 600]
            found = driver.rng.sample(short, min(len(short), amount(1, 4)))
        pairs += found
    transfers = [
        replace(transfer(core, message), expected=answer)
        for message, answer in pairs
        if message.algorithm in core.algorithms
    ]
    await driver.run(transfers)
    findings.measured["known_answers"] = len(transfers)


async def monte_carlo(driver: StreamDriver) -> None:
    """The first checkpoint of one file: 1000 messages, each made of the RTL's earlier answers."""
    core = driver.core
    cases = [
        case
        for case, *_ in _files(core.primitive())
        if isinstance(case, HashMonteCase | CipherMonteCase)
        and case.algorithm == core.algorithms[0]
    ]
    assert cases, f"{plan().vectors} has no Monte Carlo file for {core.algorithms[0]}"
    case = cases[0]
    if isinstance(case, CipherMonteCase):
        message, expected = _cipher_message(case.start), case.start.ciphertext
    else:
        # LSH hashes a window of digests that is just longer than its block; SHA-3 hashes one.
        is_lsh = case.algorithm.startswith("lsh")
        copies = core.block_bytes(case.algorithm) // len(case.seed) + 1 if is_lsh else 1
        message, expected = Message(case.algorithm, case.seed * copies), case.expected
    answer = b""
    for _ in range(1000):
        (answer,) = (await driver.run([transfer(core, message)], linger=0)).answers
        message = replace(message, data=message.data[len(answer) :] + answer)
    assert answer == expected, f"{case.where}: the checkpoint is {answer.hex()}"
    findings.measured["monte_carlo"] = case.where.path.name
