"""Every file under GEMEL_VECTORS, on every back end."""

from collections import defaultdict
from functools import cache

import pytest

import gemel
from gemel import vectorfile
from gemel._engine import Library
from gemel._kat import failure
from gemel.vectorfile import CipherMonteCase, HashCase, HashChainCase, HashMonteCase, Skipped

# The step-by-step traces are checked in test_golden.py.
ALLOWED_SKIPS = ("printed", "trace", "no test case")


@cache
def all_cases(vectors):
    files = sorted(path for path in vectors.rglob("*") if path.is_file())
    return [case for path in files for case in vectorfile.read(path)]


def runnable(vectors, backend):
    hashes = backend in gemel.backends("lsh256")
    cases = [case for case in all_cases(vectors) if not isinstance(case, Skipped)]
    return [case for case in cases if hashes or case.algorithm.startswith("hight")]


def is_checkpoint(case):
    return isinstance(case, HashMonteCase | HashChainCase | CipherMonteCase)


def assert_all_pass(cases, backend):
    engine = Library(backend)
    problems = [f"{case.where}: {found}" for case in cases if (found := failure(engine, case))]
    assert cases and not problems


def test_only_the_expected_is_skipped(vectors):
    skipped = [case for case in all_cases(vectors) if isinstance(case, Skipped)]
    assert not [case for case in skipped if not any(s in case.reason for s in ALLOWED_SKIPS)]


def test_known_answers(vectors, hight_backend):
    cases = [case for case in runnable(vectors, hight_backend) if not is_checkpoint(case)]
    assert_all_pass(cases, hight_backend)


def test_first_monte_carlo_checkpoints(vectors, hight_backend):
    chains = defaultdict(list)
    for case in filter(is_checkpoint, runnable(vectors, hight_backend)):
        chains[case.where.path].append(case)
    assert_all_pass([case for chain in chains.values() for case in chain[:2]], hight_backend)


@pytest.mark.long
def test_every_monte_carlo_checkpoint(vectors, hight_backend):
    assert_all_pass(list(filter(is_checkpoint, runnable(vectors, hight_backend))), hight_backend)


def test_known_answers_side_by_side(vectors, backend):
    """One message at a time never reaches the kernels that have several lanes."""
    batches = defaultdict(list)
    for case in runnable(vectors, backend):
        whole_bytes = isinstance(case, HashCase) and case.message_bits % 8 == 0
        if whole_bytes and case.algorithm.startswith(("lsh", "sha3")):
            batches[case.algorithm].append(case)
    assert {"lsh-256-256", "lsh-512-512", "sha3-256"} <= set(batches)
    for name, cases in batches.items():
        digests = gemel.hash_many(name, [case.message for case in cases], backend=backend)
        assert digests == [case.expected for case in cases], name


def test_the_printed_order_file(vectors):
    cases = vectorfile.read(vectors / "hight/tta_ECB_printed_order.rsp", byte_order="printed")
    assert_all_pass(cases, None)


@pytest.mark.parametrize(
    "name",
    [
        "hight/gen_CFB1_MMT.rsp",
        "hight/gen_CTR_MCT.rsp",
        "hight/CMACGenHIGHT.txt",
        "hmac-lsh/HMAC_LSH-256_224_rsp.txt",
        "shake/bits/SHAKE128VariableOut.rsp",
        "shake/bytes/SHAKE128Monte.rsp",
    ],
)
def test_answering_the_request_gives_the_published_response(vectors, command, tmp_path, name):
    published = (vectors / name).read_text().splitlines()
    request = [line for line in published if line.split(" ")[0] not in ("CT", "T", "Mac", "Output")]
    if "MCT" in name or "Monte" in name:
        request = request[: request.index("COUNT = 1" if "MCT" in name else "COUNT = 0")]
    path = tmp_path / name.partition("/")[2].replace("/", "-")
    path.with_suffix(".req").write_text("\n".join(request))
    command("kat", path.with_suffix(".req"))
    response = path.with_suffix(".rsp").read_text().splitlines()
    assert [line.lower() for line in response if line] == [
        line.lower() for line in published if line
    ]
