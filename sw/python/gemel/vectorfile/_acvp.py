"""NIST ACVP's vector sets: inputs and answers together, in two files, or a prompt alone."""

import json
import re
from functools import partial
from pathlib import Path
from typing import Any

from ._acvp_tests import GROUP_FIELDS, TEST_FIELDS, Group
from ._algorithms import is_cipher
from ._cases import Case, Location, Skipped, VectorFileError
from ._json import Object, names, parse
from ._naming import Algorithm, declared, require_agreement
from ._reading import Reading, Source, suffix_of, unpacked_name

_DIALECT = "ACVP's files"
_SET_FIELDS = names("acvVersion vsId algorithm revision isSample note testGroups")
_REVISIONS = ("1.0", "2.0", "fips202")
_PROMPT, _RESULTS = "prompt", "expectedResults"


def _beside(path: Path, own: str, other: str) -> Path | None:
    name, count = re.subn(own, other, path.name, count=1, flags=re.IGNORECASE)
    twin = path.with_name(name)
    candidates = (twin, unpacked_name(twin), Path(f"{twin}.gz"))
    return next((each for each in candidates if count and each.exists()), None)


def paired(path: Path, answers: Path | None = None) -> tuple[Path, Path | None]:
    """The file of inputs and, if they are apart, that of the answers. `path` may be either."""
    if answers or suffix_of(path) != ".json":
        return path, answers
    if prompt := _beside(path, _RESULTS, _PROMPT):
        return prompt, path
    return path, _beside(path, _PROMPT, _RESULTS)


def _vector_sets(document: Any, path: Path) -> list[Object]:
    """As the server sends it, a list starts with an object of plain facts about the session."""
    parts = document if isinstance(document, list) else [document]
    if not all(isinstance(part, Object) for part in parts):
        raise VectorFileError(Location(path), "expected a vector set, or a list of them")
    if len(parts) > 1 and "testgroups" not in parts[0] and "algorithm" not in parts[0]:
        parts = parts[1:]
    for part in parts:
        part.require_known(_SET_FIELDS, _DIALECT)
    return parts


def _merge(into: Object, answers: Object, children: list[tuple[str, str]]) -> None:
    """`children` names each level of lists below these objects, and the member that pairs them."""
    for key, field in answers.fields.items():
        if children and key == children[0][0].lower():
            continue
        own = into.fields.setdefault(key, field)
        if own.value != field.value:
            if field.value and own.value:
                raise field.error(f"differs from the prompt's, at {own.where}")
            into.fields[key] = own if own.value else field  # the server writes 0 for "none"
    if not children:
        return

    (name, number), *deeper = children
    unpaired: dict[int, Object] = {}
    for item in answers.objects(name):
        if unpaired.setdefault(item.require(number, int), item) is not item:
            raise VectorFileError(item.where, f"an earlier one has the same {number}")
    for item in into.objects(name):
        if (answer := unpaired.pop(item.require(number, int), None)) is None:
            raise VectorFileError(item.where, f"{answers.where.path} has no answer to this")
        _merge(item, answer, deeper)
    for item in unpaired.values():
        raise VectorFileError(item.where, f"{into.where.path} has no such {number}")


def _groups(reading: Reading, vector_set: Object) -> list[Group | list[Skipped]]:
    if forced := reading.choices.algorithm:
        algorithm = Algorithm(forced)
    else:
        name = vector_set.require("algorithm", str)
        algorithm = declared(name, vector_set.fields["algorithm"].where, reading.source.name_claims)
    groups = vector_set.objects("testGroups")
    if not algorithm.is_known:
        return [
            [Skipped(t.where, algorithm.skip_reason) for t in g.objects("tests")] for g in groups
        ]
    if is_cipher(algorithm.name):
        raise VectorFileError(vector_set.where, "ACVP's format for block ciphers is not read")

    revision = vector_set.get("revision", str)
    if revision is not None and revision.lower() not in _REVISIONS:
        raise vector_set.fields["revision"].error(f"must be one of {', '.join(_REVISIONS).upper()}")
    for group in groups:
        group.require_known(GROUP_FIELDS, _DIALECT)
        for test in group.objects("tests"):
            test.require_known(TEST_FIELDS, _DIALECT)
    return [Group(reading, vector_set, group, algorithm.name) for group in groups]


def read(reading: Reading, document: Any) -> None:
    sets = _vector_sets(document, reading.source.path)
    if answers_path := reading.choices.answers:
        answers = _vector_sets(parse(Source.load(answers_path)), answers_path)
        if len(answers) != len(sets):
            raise VectorFileError(
                Location(answers_path), "it answers another number of vector sets"
            )
        for vector_set, answer in zip(sets, answers):
            _merge(vector_set, answer, [("testGroups", "tgId"), ("tests", "tcId")])

    parts = [part for vector_set in sets for part in _groups(reading, vector_set)]
    groups = [part for part in parts if isinstance(part, Group)]
    reading.is_request = (
        bool(groups) and not answers_path and not any(g.has_answers() for g in groups)
    )
    for part in parts:
        for case in part.cases() if isinstance(part, Group) else part:
            reading.add(case)
    if not reading.choices.algorithm:
        require_agreement(reading.source.name_claims, {g.algorithm: g.where for g in groups})
    reading.respond = partial(_response, document, sets, groups)


def _copied(source: Object, *members: str) -> dict[str, Any]:
    fields = [source.fields.get(member.lower()) for member in members]
    for field in fields:
        if field and not isinstance(field.value, int | str):
            raise field.error("must be a number or a string")
    return {member: field.value for member, field in zip(members, fields) if field}


def _response(
    document: Any, sets: list[Object], groups: list[Group], solved: list[list[Case]]
) -> str:
    remaining = iter(solved)
    bodies = {
        vector_set: _copied(vector_set, "vsId", "algorithm", "revision", "isSample")
        for vector_set in sets
    }
    for group in groups:
        tests = [
            {"tcId": test.require("tcId", int), **group.answer(test, next(remaining)[0])}
            for test in group.tests
        ]
        answered = {**_copied(group.members, "tgId"), "tests": tests}
        bodies[group.vector_set].setdefault("testGroups", []).append(answered)

    if not isinstance(document, list):
        return json.dumps(bodies[document], indent=2) + "\n"
    parts = [bodies.get(part) or _copied(part, "acvVersion") for part in document]
    return json.dumps(parts, indent=2) + "\n"
