"""Follows a `Name = value` file's headings and `[sections]`, which govern the records below."""

import re

from ._cases import Location, VectorFileError
from ._dialects import Dialect
from ._fields import Field
from ._naming import FAMILY, Algorithm, Claims, declared, require_agreement
from ._reading import Reading
from ._records import Record, is_placeholder
from ._values import Values
from ._words import words_of

_SUBMISSION = re.compile(r"#\s*algorithm name\s*:(.*)", re.IGNORECASE)


def comment_claims(text: str, where: Location) -> Claims:
    claims = Claims.of(text, where)
    if submission := _SUBMISSION.match(text):
        claims.is_heading = True
        name = words_of(submission[1])
        # Every candidate of the SHA-3 competition has files of the same names as Keccak's.
        if name and "primitive" not in claims.topics and not FAMILY.match(name):
            claims.other = name
            claims.topics["primitive"] = {name: where}
    return claims


class Context:
    def __init__(self, reading: Reading, dialect: Dialect) -> None:
        self._reading, self._dialect = reading, dialect
        self._name = reading.source.name_claims
        self._heading: Claims | None = None
        self._sections: dict[str, Field] = {}
        self._declared: Algorithm | None = None
        self._to_confirm = [self._name]  # where a field names the algorithm, these need only fit
        self._seen: dict[str, Location] = {}
        self._algorithm: Algorithm | None = None
        self.claims = Claims()

    def enter(self, record: Record) -> Algorithm:
        """Moves on to the next record, and gives its algorithm."""
        above, inside = (
            [comment_claims(text, Location(record.where.path, line)) for line, text in comments]
            for comments in record.comments()
        )
        if self._heading is None or any(comment.is_heading for comment in above):
            heading = Claims.joined(above)
            self._heading = heading.replacing(self._heading or Claims())
            self.claims = self._heading.within(self._name)
            if "primitive" in heading.topics or "mode" in heading.topics:
                self._declared = None
            remarks = inside
        else:
            remarks = above + inside

        declarations = self._declarations(record)
        if forced := self._reading.choices.algorithm:
            algorithm = Algorithm(forced)
        elif declarations:
            algorithm = self._declared = self._one_of(declarations)
            if algorithm.is_known:
                self._to_confirm += [
                    each for each in above + inside if not each.allow(algorithm.name)
                ]
        else:
            algorithm = self._declared or self._from_prose(record.where)
            self._require_no_doubt(remarks, algorithm)

        if algorithm != self._algorithm:
            self._sections.pop("digest length", None)
        self._algorithm = algorithm
        if algorithm.is_known:
            self._seen.setdefault(algorithm.name, record.where)
            naming = set(declarations)
            self._open_sections([each for each in record.sections if each not in naming])
        return algorithm

    def finish(self) -> None:
        if not self._reading.choices.algorithm:
            for source in self._to_confirm:
                require_agreement(source, self._seen)

    def values(self, record: Record) -> Values:
        """The record's fields, and those of the sections in force."""
        fields = record.fields
        for role, section in self._sections.items():
            own = fields.setdefault(role, section)
            if own.value.lower() != section.value.lower():
                raise own.error(f"contradicts the section at line {section.line}")
        for role in ("answer", "verdict", "plaintext", "ciphertext"):
            if role in fields and is_placeholder(fields[role].value):
                del fields[role]
        values = Values(record.where, fields)
        values.require_known(set(self._dialect.roles.values()), self._dialect.name)
        values.pass_over("algorithm", "remark")
        values.number("count")
        self._reading.reserve(record.where, values.generated_bytes())
        return values

    def _declarations(self, record: Record) -> list[Field]:
        """`Alg = NAME`, in brackets or not, and `[NAME]`."""
        found = [record.fields["algorithm"]] if "algorithm" in record.lines else []
        for section in record.sections:
            role = self._dialect.roles.get(section.name.lower())
            is_bare = not (role or section.value)
            if role == "algorithm" or (
                is_bare and "primitive" in Claims.of(section.name, section.where).topics
            ):
                found.append(section)
        for each in found:
            if not each.value and each.name.lower() in self._dialect.roles:
                raise each.error("is empty")
        return found

    def _one_of(self, declarations: list[Field]) -> Algorithm:
        first, *rest = (declared(d.value or d.name, d.where, self.claims) for d in declarations)
        if any(other != first for other in rest):
            problem = f"line {declarations[0].line} names another algorithm; -a settles it"
            raise VectorFileError(declarations[-1].where, problem)
        return first

    def _from_prose(self, where: Location) -> Algorithm:
        # Some published files have a stale line in a header that otherwise agrees with the name.
        named, own = self.claims.topics.get("primitive", {}), self._name.topics.get("primitive", {})
        headed = self._heading.topics.get("primitive", {}) if self._heading else {}
        if len(named) > 1 and len(own) == 1 and own.keys() <= headed.keys():
            question = f"the algorithm, for its header has {' and '.join(headed)}"
            self._reading.assume(where, question, f"{min(own)} used, as in its name", "-a")
            self.claims.topics["primitive"] = own

        algorithm = self.claims.algorithm()
        if algorithm is None:
            lacking = "HIGHT's mode" if "primitive" in self.claims.topics else "the algorithm"
            problem = f"neither a heading nor the file's name gives {lacking}; -a names one"
            raise VectorFileError(where, problem)
        if "primitive" not in self.claims.topics and algorithm.is_known:
            question = "whose file of the SHA-3 competition it is"
            if not any("keccak" in line.lower() for line in self._reading.source.lines[:10]):
                self._reading.assume(where, question, "taken as Keccak's", "-a")
        return algorithm

    def _require_no_doubt(self, remarks: list[Claims], algorithm: Algorithm) -> None:
        for remark in remarks:
            if algorithm.is_known and not remark.allow(algorithm.name):
                where = next(iter(next(iter(remark.topics.values())).values()))
                problem = f"the comment speaks of another algorithm than {algorithm.name}"
                raise VectorFileError(where, f"{problem}; begin it with the name, or give -a")

    def _open_sections(self, sections: list[Field]) -> None:
        for section in sections:
            role = self._dialect.roles.get(section.name.lower())
            if role is None:
                raise section.error(f"is not a section of {self._dialect.name}")
            self._sections[role] = section
