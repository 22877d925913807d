"""Splits a title or a file name into words, so that "electronics" never holds CTR."""

import re
from itertools import islice

# Names are often run together, as in CMACGenHIGHT. A run of letters is split only if every part
# of it is here.
_VOCABULARY = """
    lsh sha shake cshake turboshake keccak kmac hmac cmac xof hight ecb cbc cfb ofb ctr
    aes aria lea seed tdes des md kt blake drbg kdf hkdf kbkdf pbkdf gcm ccm gmac duplex tuplehash
    parallelhash hash mac kat mmt mct smt lmt monte carlo short long extremely msg variable out gen
    ver verify vs bit bits byte bytes test tests vector vectors sample samples encrypt decrypt
    kangaroo twelve
"""
_WORDS = frozenset(_VOCABULARY.split())
_LONGEST_WORD = max(map(len, _WORDS))
_MAX_RUNS, _MAX_RUN_LETTERS = 200, 64
_RUN = re.compile(r"[^\W\d_]+|[0-9]+")
_JOINERS = "-_/()[]="
# Other spellings of a name, applied in turn.
_SPELLINGS = (
    (re.compile(r"\b(?:kangaroo[- ](?:twelve|12)|k-12)\b"), "kangaroo"),
    (re.compile(r"\bkangaroo[- ](128|256)\b"), r"kt-\1"),
    (re.compile(r"\bsha-3(224|256|384|512)\b"), r"sha-3-\1"),
)
_DENIAL = re.compile(r"\b(not|non|no|unlike)[- ](an? |the )?(monte[- ]carlo|[^ ,]+)")


def _parts(run: str) -> list[str] | None:
    if not run:
        return []
    for size in range(min(len(run), _LONGEST_WORD), 0, -1):
        if run[:size] in _WORDS and (rest := _parts(run[size:])) is not None:
            return [run[:size], *rest]
    return None


def words_of(text: str) -> str:
    """In lower case, without what is denied: "CMACGen (not MCT), v2" gives "cmac-gen , v-2".

    `-` joins words that stood together, a space those that stood apart, and `, ` two phrases.
    """
    pieces, end = [], None
    for run in islice(_RUN.finditer(text), _MAX_RUNS):
        if end is not None:
            gap = text[end : run.start()]
            if not gap.strip(_JOINERS):
                pieces.append("-")
            else:
                pieces.append(", " if gap.strip(_JOINERS + " \t") else " ")
        word, end = run[0][:_MAX_RUN_LETTERS].lower(), run.end()
        pieces.append("-".join(_parts(word) or [word]))
    words = "".join(pieces)
    for pattern, usual in _SPELLINGS:
        words = pattern.sub(usual, words)
    return _DENIAL.sub("", words)
