"""The test groups of an ACVP vector set. Lengths are in bits.

A partial byte is in the high bits, except in the outputs of SHAKE's revision 1.0.
"""

from collections.abc import Iterator
from typing import Any

from ._algorithms import digest_bits, is_keccak, is_mac
from ._build import chain_limits, hash_case, of_length, repeated, require_size
from ._cases import (
    CHECKPOINTS,
    Case,
    Checkpoint,
    HashCase,
    HashChainCase,
    Location,
    LongHashCase,
    Skipped,
    VectorFileError,
)
from ._json import Object, names
from ._order import leading_bits, rotated_to_high, rotated_to_low
from ._reading import Reading

# These repeat what was registered, and say nothing about any one test.
_DESCRIPTIONS = names("keyLens msgLens function digestSize inBit outBit inEmpty")
GROUP_FIELDS = _DESCRIPTIONS | names(
    "tgId testType tests xof hexCustomization keyLen msgLen macLen"
    " mctVersion minOutLen maxOutLen outLenIncrement"
)
TEST_FIELDS = names(
    "tcId deferred msg len msgLen md outLen key keyLen mac macLen testPassed"
    " functionName customization customizationHex resultsArray largeMsg"
)
_LARGE_MESSAGE_FIELDS = names("content contentLength fullLength expansionTechnique")
_CHECKPOINT_FIELDS = names("md outLen")
_TEST_TYPES = ("AFT", "VOT", "MVT", "MCT", "LDT")
_CSHAKE_SAMPLE_CHECKPOINTS = 3


class Group:
    def __init__(
        self, reading: Reading, vector_set: Object, members: Object, algorithm: str
    ) -> None:
        self._reading = reading
        self.vector_set, self.members, self.where = vector_set, members, members.where
        self.tests = members.objects("tests")
        self._kind = (members.get("testType", str) or "AFT").upper()
        if self._kind not in _TEST_TYPES:
            raise members.fields["testtype"].error(f"must be one of {', '.join(_TEST_TYPES)}")
        if members.get("xof", bool) and algorithm in ("kmac128", "kmac256"):
            algorithm = algorithm.replace("kmac", "kmacxof")
        self.algorithm = algorithm

    def has_answers(self) -> bool:
        answers = ("testpassed",) if self._kind == "MVT" else ("md", "mac", "resultsarray")
        return any(answer in test for test in self.tests for answer in answers)

    def cases(self) -> Iterator[Case]:
        for test in self.tests:
            test.pass_over("tcid", "deferred")
            case = self._chain(test) if self._kind == "MCT" else self._case(test)
            if not isinstance(case, Skipped):
                test.require_all_read(f"{self.algorithm}'s {self._kind} tests")
            yield case

    def answer(self, test: Object, solved: Case) -> dict[str, Any]:
        """The members of the test's response."""
        if isinstance(solved, HashChainCase):
            return {"resultsArray": [self._written(*each) for each in solved.checkpoints]}
        case = solved.piece if isinstance(solved, LongHashCase) else solved
        assert isinstance(case, HashCase)
        if self._kind == "MVT":
            return {"testPassed": case.valid}
        return self._written(test.where, case.expected, case.output_bits)

    def _written(self, where: Location, output: bytes | None, bits: int) -> dict[str, Any]:
        output = output or b""
        if self._is_high(where, bits, is_output=True):
            output = rotated_to_high(output, bits)
        if is_mac(self.algorithm):
            return {"mac": output.hex().upper()}
        length = {} if digest_bits(self.algorithm) else {"outLen": bits}
        return {"md": output.hex().upper(), **length}

    def _is_high(self, where: Location, bits: int | None, *, is_output: bool = False) -> bool:
        """Whether the file has a partial byte in the high bits, and the library in the low ones."""
        if not (bits and bits % 8 and is_keccak(self.algorithm)):
            return False
        self._reading.open_choices.add("bit_order")
        if chosen := self._reading.choices.bit_order:
            return chosen == "high"
        if not (is_output and self.algorithm.startswith("shake")):
            return True
        revision = self.vector_set.get("revision", str)
        if revision is None:
            question = "the bit order of outputs, for it has no revision"
            self._reading.assume(where, question, "high bits used", "--bit-order low|high")
        return revision != "1.0"

    def _length(self, test: Object, name: str) -> int | None:
        """The test's own or, as in HMAC's revision 1.0, its group's."""
        own = test.get(name, int)
        shared = self.members.fields.get(name.lower())
        if not shared or isinstance(shared.value, list):
            return own
        common = self.members.get(name, int)
        if own is not None and common not in (0, own):
            raise test.fields[name.lower()].error(f"contradicts the group's, at line {shared.line}")
        return common if own is None else own

    def _message(self, test: Object, bits: int | None) -> bytes:
        value = of_length(test.where, "msg", test.required_data("msg"), bits)
        return rotated_to_low(value, bits or 0) if self._is_high(test.where, bits) else value

    def _output(self, test: Object, name: str, bits: int | None) -> bytes | None:
        value = test.data(name)
        if value is None and (self._kind == "MVT" or not self._reading.is_request):
            raise test.missing(name)
        if not is_mac(self.algorithm) and bits and digest_bits(self.algorithm) not in (None, bits):
            raise VectorFileError(test.where, f"{self.algorithm} has no output of {bits} bits")
        if self._is_high(test.where, bits, is_output=True) and value:
            return rotated_to_low(value, bits or 0)
        return value

    def _customization(self, test: Object) -> bytes:
        if not self.members.get("hexCustomization", bool):
            if test.data("customizationHex"):
                raise test.fields["customizationhex"].error("needs the group's hexCustomization")
            return test.text("customization")
        spellings = {test.data("customizationHex"), test.data("customization")} - {None, b""}
        if len(spellings) > 1:
            raise test.fields["customization"].error("contradicts customizationHex")
        return next(iter(spellings), None) or b""

    def _parameters(self, test: Object) -> dict[str, Any]:
        parameters: dict[str, Any] = {}
        if is_mac(self.algorithm):
            parameters["key_bits"] = bits = self._length(test, "keyLen")
            key = of_length(test.where, "key", test.required_data("key"), bits)
            # Unlike a message's partial byte, NIST's server absorbs this one where it stands.
            parameters["key"] = leading_bits(key, bits, top_first=True) if bits else key
        if self.algorithm.startswith("cshake"):
            parameters["function_name"] = test.text("functionName")
        if self.algorithm.startswith(("cshake", "kmac")):
            parameters["customization"] = self._customization(test)
        if self._kind != "MVT":
            parameters["valid"] = test.get("testPassed", bool) is not False
        else:
            parameters["valid"] = (
                None if self._reading.is_request else test.require("testPassed", bool)
            )
        return parameters

    def _case(self, test: Object) -> Case:
        has_key = is_mac(self.algorithm)
        message_bits = self._length(test, "msgLen" if has_key else "len")
        # The server writes 0 for a length that does not apply.
        output_bits = self._length(test, "macLen" if has_key else "outLen") or None
        count = None
        if self._kind == "LDT":
            if message_bits or test.data("msg"):
                raise VectorFileError(test.where, "the test has both msg and largeMsg")
            (message, count), message_bits = _large_message(test), None
        else:
            message = self._message(test, message_bits)
        case = hash_case(
            test.where,
            self.algorithm,
            message,
            self._output(test, "mac" if has_key else "md", output_bits),
            message_bits=message_bits,
            output_bits=output_bits,
            **self._parameters(test),
        )
        return case if count is None else repeated(case, count)

    def _chain(self, test: Object) -> Case:
        where, algorithm, group = test.where, self.algorithm, self.members
        version = (group.get("mctVersion", str) or "standard").lower()
        if version not in ("standard", "alternate"):
            raise group.fields["mctversion"].error("must be standard or alternate")
        bits = test.get("len", int)
        seed = of_length(where, "msg", test.required_data("msg"), bits)
        if reason := self._why_no_chain(version, bits or 0):
            return Skipped(where, reason)

        procedure, limits = "alternate" if version == "alternate" else "nist", range(0)
        if size := digest_bits(algorithm):
            if version == "standard":
                require_size(where, "msg", seed, size // 8)
        else:
            stated = group.get("minOutLen", int), group.get("maxOutLen", int)
            low, high = chain_limits(self.where, *stated)
            step = 8 if algorithm.startswith("shake") else group.require("outLenIncrement", int)
            limits = range(low, high + 1, step or 1)
        if algorithm.startswith("cshake") and (
            test.text("functionName") or self._customization(test)
        ):
            raise VectorFileError(where, "a Monte Carlo test starts with empty strings")
        if test.get("outLen", int) or test.data("md"):
            raise VectorFileError(where, "a Monte Carlo test has its outputs in resultsArray")
        return HashChainCase(where, algorithm, procedure, seed, self._checkpoints(test), limits)

    def _why_no_chain(self, version: str, seed_bits: int) -> str | None:
        group = self.members
        limits = [group.get(name, int) or 0 for name in ("minOutLen", "maxOutLen")]
        if not self.algorithm.startswith(("sha3", "shake", "cshake")):
            return f"ACVP has no Monte Carlo test of {self.algorithm}"
        if seed_bits % 8 or (self.algorithm.startswith("shake") and any(n % 8 for n in limits)):
            return "Gemel runs this Monte Carlo test with a seed and limits of whole bytes only"
        if version == "alternate" and not self.algorithm.startswith("sha3"):
            return "Gemel runs the alternate Monte Carlo test for SHA-3 only"
        if group.get("hexCustomization", bool):
            return "Gemel runs cSHAKE's Monte Carlo test with text customization only"
        return None

    def _checkpoints(self, test: Object) -> tuple[Checkpoint, ...]:
        if self._reading.is_request:
            is_short = self.algorithm.startswith("cshake") and self.vector_set.get("isSample", bool)
            count = _CSHAKE_SAMPLE_CHECKPOINTS if is_short else CHECKPOINTS
            return (Checkpoint(test.where, None, 0),) * count

        checkpoints = []
        for index, result in enumerate(test.objects("resultsArray")):
            result.require_known(_CHECKPOINT_FIELDS, "ACVP's Monte Carlo results")
            label = f"{test.where.label}, result {index}"
            where = Location(result.where.path, result.where.line, label=label)
            bits = result.get("outLen", int) or digest_bits(self.algorithm)
            output = of_length(where, "md", self._output(result, "md", bits) or b"", bits)
            checkpoints.append(Checkpoint(where, output, bits or 8 * len(output)))
        return tuple(checkpoints)


def _large_message(test: Object) -> tuple[bytes, int]:
    """The piece that is repeated, and how often."""
    large = test.require("largeMsg", Object)
    large.require_known(_LARGE_MESSAGE_FIELDS, "ACVP's large messages")
    if large.require("expansionTechnique", str).lower() != "repeating":
        raise large.fields["expansiontechnique"].error("must be 'repeating'")
    bits, total = large.require("contentLength", int), large.require("fullLength", int)
    if not bits or bits % 8 or total % bits:
        raise large.fields["contentlength"].error("must be whole bytes, and divide fullLength")
    return of_length(large.where, "content", large.required_data("content"), bits), total // bits
