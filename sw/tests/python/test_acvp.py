"""ACVP's prompts, results and Monte Carlo groups, against hashlib and NIST's own answers."""

import gzip
import hashlib
import hmac
import json
from dataclasses import replace

import pytest
from Crypto.Hash import KMAC256

from gemel._engine import Library
from gemel.vectorfile import HashCase, _acvp_tests

SEED = bytes(range(32))


def vector_set(algorithm, test, revision="1.0", **group):
    groups = [{"tgId": 1, "testType": "AFT", **group, "tests": [{"tcId": 1, **test}]}]
    return {"vsId": 7, "algorithm": algorithm, "revision": revision, "testGroups": groups}


@pytest.fixture
def answer(inline, tmp_path, monkeypatch):
    """Answers a prompt of one test, and checks the response against the prompt again."""
    monkeypatch.setattr(_acvp_tests, "CHECKPOINTS", 2)

    def answer(prompt):
        (tmp_path / "a.json").write_text(json.dumps([{"acvVersion": "1.0"}, prompt]))
        inline("kat", "a.json", "-o", "b.json")
        assert " 0 failed" in inline("kat", "a.json", "--answers", "b.json").out
        version, response = json.loads((tmp_path / "b.json").read_text())
        assert (version, response["vsId"]) == ({"acvVersion": "1.0"}, 7)
        (test,) = response["testGroups"][0]["tests"]
        assert test.pop("tcId") == 1
        return test

    return answer


@pytest.mark.parametrize(("revision", "shift"), (("1.0", 0), ("FIPS202", 3)))
def test_a_partial_byte_of_shake_output(answer, revision, shift):
    first, second = hashlib.shake_128(b"a").digest(2)
    prompt = vector_set("SHAKE-128", {"msg": "61", "len": 8, "outLen": 13}, revision)
    assert answer(prompt) == {"md": f"{first:02X}{(second & 31) << shift:02X}", "outLen": 13}


def test_a_key_that_ends_inside_a_byte(answer):
    # tcId 4 of the KMAC-128-1.0 sample in NIST's ACVP-Server.
    test = {
        "key": "1CD2E95FE15A292ABB987F81E2BAED591D81C20A39BBCFF7F21427EB60D7FC14F51C314EB7237FB5"
        "434EA0",
        "keyLen": 340,
        "msg": "9BFBDB430FADFC3220",
        "msgLen": 69,
        "macLen": 309,
        "customization": "_Ix8e]Ql&JRRl/Zdg7w)-ox7IGoTC1Ug.j;G[JQ@{M>lJQj0-2tus8KoObn>m{HssjD!r4)="
        "dW-_Q-kv]`H1<",
    }
    mac = "8816B9249EEF067436ACF390B4DB6D3A7EC8DA18D1B7D477B3EAD7E98D6A7D15E3A70316FE1CE8"
    assert answer(vector_set("KMAC-128", test, xof=True)) == {"mac": mac}
    for given, verdict in ((mac, True), (f"9{mac[1:]}", False)):
        prompt = vector_set("KMAC-128", {**test, "mac": given}, xof=True, testType="MVT")
        assert answer(prompt) == {"testPassed": verdict}


def test_kmac_by_its_definition_is_kmac():
    case = HashCase(None, "kmac256", b"message", 56, 2400, None, key=SEED, customization=b"S")
    expected = KMAC256.new(key=SEED, data=b"message", mac_len=300, custom=b"S").digest()
    assert Library().answer(replace(case, key_bits=256)) == expected


def test_lengths_that_the_group_gives(answer):
    prompt = vector_set("HMAC-SHA3-256", {"key": "6B", "msg": "6D"}, keyLen=8, msgLen=8, macLen=80)
    assert answer(prompt) == {"mac": hmac.digest(b"k", b"m", "sha3_256")[:10].hex().upper()}


@pytest.mark.parametrize(
    ("version", "seed"), (("standard", SEED), ("alternate", SEED[:5]), ("alternate", SEED * 2))
)
def test_sha3_monte_carlo(answer, version, seed):
    digests = [seed]
    for _ in range(2000):
        digests.append(hashlib.sha3_256((digests[-1] + bytes(64))[: len(seed)]).digest())
    test = {"msg": seed.hex(), "len": 8 * len(seed)}
    results = answer(vector_set("SHA3-256", test, "2.0", testType="MCT", mctVersion=version))
    assert results == {"resultsArray": [{"md": digests[n].hex().upper()} for n in (1000, 2000)]}


@pytest.mark.parametrize(
    ("algorithm", "seed", "shortest", "first"),
    [  # The seeds and first checkpoints of ACVP-Server's samples.
        ("SHAKE-128", "56EFBFEFAEBC5446995835D2657A4AC6", 128, ("8C132B75791CFC20", 544)),
        ("cSHAKE-128", "64160E6663A5C8E916060FF6358957C6", 256, ("50A10EB1A23A6893", 3510)),
    ],
)
def test_xof_monte_carlo(answer, algorithm, seed, shortest, first):
    limits = {"minOutLen": shortest, "maxOutLen": 4096, "outLenIncrement": 1}
    prompt = vector_set(algorithm, {"msg": seed, "len": 128}, testType="MCT", **limits)
    result = answer(prompt)["resultsArray"][0]
    assert (result["md"][:16], result["outLen"]) == first


@pytest.fixture
def pair(samples, tmp_path):
    """Writes the sample as a packed prompt, and returns its results."""
    prompt, results = json.loads(samples["acvp.json"]), json.loads(samples["acvp.json"])
    for group, answers in zip(prompt["testGroups"], results["testGroups"]):
        answers["tests"] = [{"tcId": t["tcId"], "md": t.pop("md")} for t in group["tests"]]
    (tmp_path / "prompt.json.gz").write_bytes(gzip.compress(json.dumps(prompt).encode()))
    return results


def test_a_prompt_and_its_results_run_once(inline, tmp_path, pair):
    assert "-o answers it" in inline.refuses("kat", "prompt.json.gz")
    (tmp_path / "expectedResults.json").write_text(json.dumps(pair))
    both = ["prompt.json.gz", "expectedResults.json"]
    for names in (["."], both, both[:1], both[1:]):
        assert inline("kat", *names).out.endswith("total: 3 passed, 0 failed, 0 skipped\n")
    assert "over the request" in inline.refuses("kat", both[0], "-o", both[0])
    (tmp_path / "prompt.json.gz").unlink()
    assert "msg is missing" in inline.refuses("kat", ".")


@pytest.mark.parametrize(
    ("damage", "mentions"),
    [
        (lambda results: results.update(vsId=8), "vsId differs"),
        (lambda results: results["testGroups"].pop(), "has no answer"),
        (lambda results: results["testGroups"][0]["tests"].append({"tcId": 9}), "no such tcId"),
        (lambda results: results["testGroups"][0]["tests"].append({"tcId": 1}), "same tcId"),
        (lambda results: results["testGroups"][0]["tests"][0].pop("md"), "has no md"),
    ],
)
def test_results_must_match_their_prompt(inline, tmp_path, pair, damage, mentions):
    damage(pair)
    (tmp_path / "expectedResults.json").write_text(json.dumps(pair))
    assert mentions in inline.refuses("kat", ".")
