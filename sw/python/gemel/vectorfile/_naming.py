"""Works out the algorithm from what a file's name, comments and fields each claim about it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import NamedTuple

from .._names import HASH_NAMES, spelling_of
from ._cases import NOWHERE, Location, VectorFileError, shortened
from ._words import words_of

_LENGTHS = "224|256|384|512"
_LSH_SHORT_NAMES = {"224": "lsh-256", "384": "lsh-512"}


def _pattern(words: str) -> re.Pattern[str]:
    """A space in `words` stands for either way of joining two."""
    return re.compile(rf"\b(?:{words.replace(' ', '[- ]')})\b")


_LSH = _pattern(rf"lsh (256|512)(?:-([1-9]\d?\d?)| ({_LENGTHS}))?|lsh (224|384)")
_PLAIN_SPONGE = _pattern(r"(?:keccakr|(?:keccak|msg-kat|monte-carlo) r) (\d{1,4}),? c (\d{1,4})")
_OTHER_PRIMITIVE = _pattern(
    rf"sha (?:1|2|{_LENGTHS})|md 5|t?des|aes|aria|lea|seed (?:ecb|cbc|cfb|ofb|ctr|128)"
    r"|blake|sm [34]|has 160|ripemd|whirlpool|skein|ascon|camellia"
    r"|(?:sha 3|lsh|c?shake|turboshake|kt|kmac|keccak)-\d+"  # in a size that does not exist
)
# The topic, its words, and the value that they claim.
_CLAIMS = [
    (topic, _pattern(words), value)
    for topic, words, value in (
        ("primitive", rf"sha 3 ({_LENGTHS})", r"sha3-\1"),
        ("primitive", r"(shake|cshake|turboshake|kt|kmac)(?: xof)? (128|256)", r"\1\2"),
        ("primitive", rf"keccak ({_LENGTHS})", r"keccak-\1"),
        ("primitive", "hight", "hight"),
        ("primitive", "kangaroo", "kangarootwelve"),
        ("mode", "(ecb|cbc|cfb|ofb|ctr|cmac)", r"\1"),
        ("segment", r"cfb-(\d+)|cfb (1|8|32|64)", r"\1\2"),
        ("hmac", "hmac", "hmac"),
        ("xof", "xof", "xof"),
        ("construction", "(drbg|(?:h|kb|pb)?kdf|gcm|ccm|gmac|cbc-mac|duplex)", r"\1"),
        ("construction", "(tuplehash|parallelhash)", r"\1"),
        ("test", "mct|monte", "Monte Carlo"),
        ("test", "(?<!carlo )(?:kat|mmt|known answers?)", "known answers"),
        ("byte order", "printed order", "printed"),
        # The files of the SHA-3 competition are named for the digest's length alone.
        ("competition", rf"(?:msg-kat|monte-carlo) ({_LENGTHS})", r"keccak-\1"),
        ("competition", "(?:msg-kat|monte-carlo) 0", "keccak-r1024-c576"),
    )
]
# What Gemel has, short of a size or a mode.
FAMILY = re.compile(r"sha[- ]3|c?shake|turboshake|kmac|keccak|lsh|hight|hmac")
# KangarooTwelve is built on TurboSHAKE, and a file of either may have both in its title.
_UNDER_KT = ("kt128", "kt256", "turboshake128", "turboshake256")
_MAX_VALUES = 32  # of one topic; two already make a conflict
_PART_OF_THE_NAME = ("primitive", "digest", "mode", "segment", "hmac", "xof", "construction")


class Algorithm(NamedTuple):
    name: str
    is_known: bool = True

    @property
    def skip_reason(self) -> str:
        return f"Gemel does not have {shortened(self.name).upper()}"


class _Claim(NamedTuple):
    topic: str
    value: str
    start: int


def _claims_in(words: str) -> Iterator[_Claim]:
    for found in _LSH.finditer(words):
        family = f"lsh-{found[1]}" if found[1] else _LSH_SHORT_NAMES[found[4]]
        yield _Claim("primitive", family, found.start())
        if digest := found[2] or found[3] or found[4]:
            yield _Claim("digest", digest, found.start())
    for found in _PLAIN_SPONGE.finditer(words):
        yield _Claim("primitive", f"keccak-r{int(found[1])}-c{int(found[2])}", found.start())
    for topic, pattern, value in _CLAIMS:
        for found in pattern.finditer(words):
            yield _Claim(topic, found.expand(value), found.start())


class Claims:
    """For each topic, the values claimed and where. A location with no line is the file's name."""

    def __init__(self) -> None:
        self.topics: dict[str, dict[str, Location]] = {}
        self.is_heading = False  # the text begins with a claim
        self.other: str | None = None  # a primitive that Gemel lacks, if the text names no other

    @classmethod
    def of(cls, text: str, where: Location) -> "Claims":
        claims, words = cls(), words_of(text)
        for claim in _claims_in(words):
            if (
                claim.topic == "construction"
                and where.line
                and words.count(" ", 0, claim.start) > 1
            ):
                continue  # mentioned in passing, as in "messages from a DRBG"
            claims.topics.setdefault(claim.topic, {}).setdefault(claim.value, where)
            claims.is_heading |= claim.start == 0
        if "primitive" not in claims.topics and (found := _OTHER_PRIMITIVE.search(words)):
            claims.other = found[0]
            if found.start() == 0 or not where.line:  # else it is mentioned in passing
                claims.topics["primitive"] = {found[0]: where}
                claims.is_heading = True
        return claims

    @classmethod
    def joined(cls, sources: Iterable["Claims"]) -> "Claims":
        claims = cls()
        for source in sources:
            for topic, values in source.topics.items():
                known = claims.topics.setdefault(topic, {})
                for value, where in islice(values.items(), max(0, _MAX_VALUES - len(known))):
                    known.setdefault(value, where)
        return claims

    def replacing(self, earlier: "Claims") -> "Claims":
        """What holds below a new heading."""
        dropped = set(_PART_OF_THE_NAME if "primitive" in self.topics else ())
        if "mode" in self.topics:
            dropped.add("segment")
        claims = Claims()
        claims.topics = {t: v for t, v in earlier.topics.items() if t not in dropped} | self.topics
        return claims

    def within(self, file_name: "Claims") -> "Claims":
        """These and the name's. It may list several algorithms, if these choose one of them."""
        claims = Claims.joined((self, file_name))
        for topic, values in self.topics.items():
            if values.keys() <= file_name.topics.get(topic, values).keys():
                claims.topics[topic] = values
        return claims

    def allow(self, algorithm: str) -> bool:
        """Whether nothing here speaks against it."""
        actual = _topics_of(algorithm)
        for topic in (
            {"primitive", "digest", "mode", "segment"} & self.topics.keys() & actual.keys()
        ):
            if not self.topics[topic].keys() & actual[topic].keys():
                return False
        if "xof" in self.topics and algorithm in ("kmac128", "kmac256"):
            return False
        return "hmac" in actual or not {"hmac", "primitive"} <= self.topics.keys()

    def value(self, topic: str) -> str | None:
        claimed = self.topics.get(topic, {})
        vague = "kangarootwelve" if any(name in claimed for name in _UNDER_KT) else None
        values = (item for item in claimed.items() if item[0] != vague)
        first, second = next(values, None), next(values, None)
        if first and second:
            said = [f"{_source(where)} says {value}" for value, where in (first, second)]
            cure = "" if topic == "test" else "; -a settles it"
            where = max(first[1], second[1], key=lambda place: place.line)
            raise VectorFileError(where, f"{said[0]}, but {said[1]}{cure}")
        return first[0] if first else None

    def algorithm(self) -> Algorithm | None:
        """None if the claims do not amount to a whole name."""
        if construction := next(iter(self.topics.get("construction", ())), None):
            return Algorithm(construction, is_known=False)
        name = self.value("primitive") or self.value("competition")
        if name == "hight":
            name = self._hight_name()
        elif name == "kangarootwelve":
            name = "kt128"
        elif name and name.startswith("lsh"):
            name = f"{name}-{self.value('digest') or name[-3:]}"
        elif name and name.startswith("kmac") and "xof" in self.topics:
            name = name.replace("kmac", "kmacxof")
        if name and "hmac" in self.topics:
            name = f"hmac-{name}"
        return Algorithm(name, is_known(name)) if name else None

    def _hight_name(self) -> str | None:
        mode = self.value("mode")
        if mode == "cfb":
            mode += self.value("segment") or "64"
        return mode and f"hight-{mode}"


@cache
def _topics_of(algorithm: str) -> dict[str, dict[str, Location]]:
    return Claims.of(
        f"{algorithm}, kangaroo" if algorithm in _UNDER_KT else algorithm, NOWHERE
    ).topics


def _source(where: Location) -> str:
    return f"line {where.line}" if where.line else "the file's name"


def is_known(name: str) -> bool:
    if lsh := re.fullmatch(r"(?:hmac-)?lsh-(256|512)-([1-9][0-9]{0,2})", name):
        return int(lsh[2]) <= int(lsh[1])
    if sponge := re.fullmatch(r"keccak-r([1-9][0-9]{0,3})-c([1-9][0-9]{0,3})", name):
        rate, capacity = int(sponge[1]), int(sponge[2])
        return rate % 8 == 0 and rate + capacity in (200, 400, 800, 1600)
    others = (
        rf"((hmac-)?sha3|keccak)-({_LENGTHS})|(c?shake|turboshake|kt|kmac|kmacxof)(128|256)"
        r"|hight-(ecb|cbc|cfb(1|8|32|64)|ofb|ctr|cmac)"
    )
    return re.fullmatch(others, name) is not None


def _says_only(text: str, name: str) -> bool:
    """Whether `text` has no word beyond those of the name, as RSA/SHA3-256 and SHA3-256-128 do."""
    spellings = f"{name} keccakr kangaroo"
    given, allowed = (re.findall(r"\w+", words_of(each)) for each in (text, spellings))
    return Counter(given) <= Counter(allowed)


def declared(text: str, where: Location, around: Claims) -> Algorithm:
    """The algorithm in a field that holds nothing else. `around` may add a size or HIGHT's mode."""
    claims, words = Claims.of(text, where), words_of(text)
    is_family = words == "kangaroo" or FAMILY.fullmatch(words)
    algorithm = (claims.within(around) if is_family else claims).algorithm()
    if algorithm and algorithm.is_known and _says_only(text, algorithm.name):
        return algorithm
    if is_family:
        lacking = "HIGHT's mode" if words == "hight" else f"the rest of the name {shortened(text)}"
        raise VectorFileError(where, f"nothing gives {lacking}; -a names one")
    return Algorithm(text, is_known=False)


def require_agreement(source: Claims, algorithms: dict[str, Location]) -> None:
    """A name or comment that speaks of an algorithm must fit one of those that the file holds."""
    if "primitive" in source.topics and algorithms and not any(map(source.allow, algorithms)):
        origin = next(iter(source.topics["primitive"].values()))
        name, where = next(iter(algorithms.items()))
        problem = f"the algorithm here is {name}, but {_source(origin)} names another"
        raise VectorFileError(where, f"{problem}; -a settles it")


def known_algorithm(name: str) -> str:
    """The canonical form of a name that the user gave."""
    with suppress(VectorFileError):
        if (found := declared(spelling_of(name), NOWHERE, Claims())).is_known:
            return found.name
    raise ValueError(
        f"unknown algorithm {name!r}; choose from {HASH_NAMES}, cshake128|256, kmac128|256, "
        "kmacxof128|256, hmac-HASH, keccak-rRATE-cCAPACITY, "
        "hight-ecb|cbc|cfb1|cfb8|cfb32|cfb64|ofb|ctr|cmac"
    )
