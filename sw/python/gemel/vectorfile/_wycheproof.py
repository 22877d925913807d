"""Project Wycheproof's MAC files. Sizes are in bits, and every value is whole bytes."""

from ._algorithms import is_mac
from ._build import hash_case, of_length
from ._cases import Case, Skipped, VectorFileError, shortened
from ._json import Object, names
from ._naming import Algorithm, declared, require_agreement
from ._reading import Reading

_DIALECT = "Wycheproof's MAC files"
SIGNS = names("schema numberOfTests generatorVersion")
_FILE_FIELDS = SIGNS | names("algorithm header notes testGroups")
_GROUP_FIELDS = names("type source keySize tagSize tests")
_TEST_FIELDS = names("tcId comment flags key msg tag result")


def read(reading: Reading, file: Object) -> None:
    file.require_known(_FILE_FIELDS, _DIALECT)
    if forced := reading.choices.algorithm:
        algorithm = Algorithm(forced)
    else:
        algorithm = declared(file.require("algorithm", str), file.where, reading.source.name_claims)
        if algorithm.is_known:
            require_agreement(reading.source.name_claims, {algorithm.name: file.where})

    for group in file.objects("testGroups"):
        if algorithm.is_known:
            _require_mac_group(group, algorithm.name)
        for test in group.objects("tests"):
            if algorithm.is_known:
                reading.add(_case(group, test, algorithm.name))
            else:
                reading.add(Skipped(test.where, algorithm.skip_reason))

    if file.get("numberOfTests", int) not in (None, len(reading.cases)):
        raise file.fields["numberoftests"].error(f"contradicts the {len(reading.cases)} found")


def _require_mac_group(group: Object, algorithm: str) -> None:
    kind = group.get("type", str) or "MacTest"
    if kind.lower() != "mactest" or not is_mac(algorithm):
        problem = f"Wycheproof's {shortened(kind)} format is not read for {algorithm}"
        raise VectorFileError(group.where, problem)
    group.require_known(_GROUP_FIELDS, _DIALECT)


def _case(group: Object, test: Object, algorithm: str) -> Case:
    test.require_known(_TEST_FIELDS, _DIALECT)
    result = test.require("result", str).lower()
    if result == "acceptable":
        return Skipped(test.where, "Wycheproof accepts either verdict")
    if result not in ("valid", "invalid"):
        raise test.fields["result"].error("must be valid, invalid or acceptable")
    key = of_length(test.where, "a key", test.required_data("key"), group.get("keySize", int))
    return hash_case(
        test.where,
        algorithm,
        test.required_data("msg"),
        test.required_data("tag"),
        output_bits=group.require("tagSize", int),
        key=key,
        valid=result == "valid",
    )
