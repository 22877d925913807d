"""Published answers, through the RTL."""

import functools
from dataclasses import replace

from gemel import vectorfile
from gemel.vectorfile import CipherCase, CipherMonteCase, HashCase, HashMonteCase
from gemel_verif.benches.context import amount, findings, plan
from gemel_verif.benches.driver import StreamDriver
from gemel_verif.benches.transfers import transfer
from gemel_verif.models.message import Message


@functools.cache
def _files(names: tuple[str, ...]) -> list[list[vectorfile.Case]]:
    root = plan().vectors
    folders = [root / name for name in names] if root else []
    paths = sorted(path for folder in folders for path in folder.rglob("*") if path.is_file())
    return [
        vectorfile.read(path, byte_order="printed" if "printed" in path.name else "kisa")
        for path in paths
    ]


def _cipher_message(case: CipherCase) -> Message:
    return Message(case.algorithm, case.plaintext or b"", key=case.key, iv=case.iv or bytes(8))


def answers_of(case: vectorfile.Case) -> list[tuple[Message, bytes]]:
    if isinstance(case, HashCase) and case.expected is not None and case.valid and not case.offset:
        message = Message(case.algorithm, case.message, -case.message_bits % 8, case.output_bits)
        strings = replace(message, key=case.key, name=case.function_name, custom=case.customization)
        return [(strings, case.expected)] if case.key_bits is None else []
    if isinstance(case, CipherCase) and case.plaintext and case.ciphertext:
        message = _cipher_message(case)
        backward = replace(message, data=case.ciphertext, decrypt=True)
        return [(message, case.ciphertext), (backward, case.plaintext)]
    return []


async def known_answers(driver: StreamDriver) -> None:
    core = driver.core
    pairs = [(message, bytes.fromhex(answer)) for message, answer in core.PUBLISHED.items()]
    for cases in _files(core.VECTOR_FOLDERS):
        found = [p for case in cases for p in answers_of(case) if core.fits(p[0])]
        if not plan().every_vector:
            short = [pair for pair in found if len(pair[0].data) <= 600]
            found = driver.rng.sample(short, min(len(short), amount(1, 4)))
        pairs += found
    transfers = [
        replace(transfer(core, message), expected=answer)
        for message, answer in pairs
        if core.fits(message)
    ]
    await driver.run(transfers)
    findings.measured["known_answers"] = len(transfers)


async def monte_carlo(driver: StreamDriver) -> None:
    """The first checkpoint of one file: 1000 messages, each made of the RTL's earlier answers."""
    core = driver.core
    cases = [
        case
        for case, *_ in _files(core.VECTOR_FOLDERS)
        if isinstance(case, HashMonteCase | CipherMonteCase)
        and case.algorithm == core.algorithms[0]
    ]
    assert cases, f"{plan().vectors} has no Monte Carlo file for {core.algorithms[0]}"
    case = cases[0]
    if isinstance(case, CipherMonteCase):
        message, expected = _cipher_message(case.start), case.start.ciphertext
    else:
        # KCMVP hashes a window of digests that is just longer than a block, and NIST hashes one.
        window = core.block_bytes(case.algorithm) // len(case.seed) + 1
        copies = window if case.procedure == "kcmvp" else 1
        message, expected = Message(case.algorithm, case.seed * copies), case.expected
    answer = b""
    for _ in range(1000):
        (answer,) = (await driver.run([transfer(core, message)], linger=0)).answers
        message = replace(message, data=message.data[len(answer) :] + answer)
    assert answer == expected, f"{case.where}: the checkpoint is {answer.hex()}"
    findings.measured["monte_carlo"] = case.where.path.name
