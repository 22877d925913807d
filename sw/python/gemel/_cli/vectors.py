"""`gemel vectors`: seeded inputs and their answers, one `$readmemh` file for each field."""

import re
from argparse import Namespace
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from .. import Hash, cshake, golden, hmac, kmac, new
from .._constructors import hight_cmac
from .._engine import Library
from .._names import parse_cipher, parse_hash
from .._permutation import FULL_ROUNDS
from .arguments import VECTOR_TARGETS
from .common import digest_size
from .outfile import open_output
from .output import say

_Fields = dict[str, bytes]
_KEY_BYTES, _NAME_BYTES, _CUSTOM_BYTES = 64, 16, 32  # what gemel_kmac takes by default


class _Source:
    """SHAKE128 of the seed, so that a seed gives the same files in every release."""

    def __init__(self, seed: int) -> None:
        self.take = new("shake128", seed.to_bytes(8, "little")).read

    def below(self, limit: int) -> int:
        return int.from_bytes(self.take(8), "little") % limit


def _lsh_compress(size: int, source: _Source, index: int) -> _Fields:
    cv, block = source.take(size), source.take(2 * size)
    return {"cv": cv, "block": block, "result": golden.lsh_compress(cv, block)}


def _lsh_step(size: int, source: _Source, index: int) -> _Fields:
    step, state, message = index % {64: 26, 128: 28}[size], source.take(size), source.take(size)
    return {
        "index": bytes([step]),
        "constants": golden.lsh_constants(size // 2, step),
        "state": state,
        "message": message,
        "result": golden.lsh_step(step, state, message),
    }


def _hight_block(source: _Source, index: int) -> _Fields:
    key, block = source.take(16), source.take(8)
    return {"key": key, "plaintext": block, "ciphertext": golden.hight_block(key, block)}


def _hight_round(source: _Source, index: int) -> _Fields:
    state, subkeys = source.take(8), source.take(4)
    result = golden.hight_round(index % 32, state, subkeys)
    return {"index": bytes([index % 32]), "state": state, "subkeys": subkeys, "result": result}


def _keccak_p(width: int, source: _Source, index: int) -> _Fields:
    state = source.take(width // 8)
    return {"state": state, "result": golden.keccak_p(state)}


def _keccak_round(width: int, source: _Source, index: int) -> _Fields:
    number, state = index % FULL_ROUNDS[width], source.take(width // 8)
    return {"index": bytes([number]), "state": state, "result": golden.keccak_round(number, state)}


def _length(source: _Source, index: int, edges: Iterable[int], longest: int) -> int:
    """The first cases have the lengths at the edges."""
    edges = [n for n in edges if n <= longest]
    return edges[index] if index < len(edges) else source.below(longest + 1)


def _fed(hasher: Hash, longest: int, source: _Source, index: int) -> _Fields:
    block = hasher.block_size
    edges = 0, 1, block - 1, block, block + 1, 2 * block - 1, 2 * block
    hasher.update(message := source.take(_length(source, index, edges, longest)))
    return {"length": len(message).to_bytes(4, "little"), "message": message.ljust(longest, b"\0")}


def _hash(name: str, size: int, longest: int, source: _Source, index: int) -> _Fields:
    fields = _fed(hasher := new(name), longest, source, index)
    return fields | {"digest": hasher.digest(None if hasher.digest_size else size)}


def _strings(source: _Source, index: int, **limits: int) -> tuple[dict[str, bytes], _Fields]:
    """Each string as it is, and then as a field with another for its length."""
    strings, fields = {}, {}
    for name, limit in limits.items():
        # From 32 bytes on, SP 800-185 gives a length a byte more.
        strings[name] = source.take(_length(source, index, (limit, 0, 31, 32), limit))
        fields[f"{name}_length"] = len(strings[name]).to_bytes(4, "little")
        fields[name] = strings[name].ljust(limit, b"\0")
    return strings, fields


def _cshake(strength: int, size: int, longest: int, source: _Source, index: int) -> _Fields:
    strings, fields = _strings(source, index, name=_NAME_BYTES, custom=_CUSTOM_BYTES)
    hasher = cshake(strength, function_name=strings["name"], customization=strings["custom"])
    return fields | _fed(hasher, longest, source, index) | {"digest": hasher.digest(size)}


def _kmac(
    strength: int, xof: bool, size: int, longest: int, source: _Source, index: int
) -> _Fields:
    strings, fields = _strings(source, index, key=_KEY_BYTES, custom=_CUSTOM_BYTES)
    key, custom = strings.values()
    hasher = kmac(strength, key, digest_size=0 if xof else size, customization=custom)
    fields |= _fed(hasher, longest, source, index)
    return fields | {"tag": hasher.digest(size if xof else None)}


def _hmac(name: str, size: int, longest: int, source: _Source, index: int) -> _Fields:
    strings, fields = _strings(source, index, key=2 * new(name).block_size)
    hasher = hmac(name, strings["key"])
    return fields | _fed(hasher, longest, source, index) | {"tag": hasher.digest()[:size]}


def _cmac(size: int, longest: int, source: _Source, index: int) -> _Fields:
    hasher = hight_cmac(key := source.take(16), None)
    return {"key": key} | _fed(hasher, longest, source, index) | {"tag": hasher.digest()[:size]}


def _tag_size(options: Namespace, usual: int, *, is_cut: bool) -> int:
    """In bytes. A tag that is cut from a whole one can be no longer than that."""
    bits = options.length or 8 * usual
    if bits % 8:
        raise ValueError("--length is in bits, and must be a multiple of 8")
    if is_cut and bits > 8 * usual:
        raise ValueError(f"--length: this tag has {8 * usual} bits at most")
    return bits // 8


def _cipher(name: str, longest: int, source: _Source, index: int) -> _Fields:
    mode = parse_cipher(name).mode
    unit = 8 if mode in ("ecb", "cbc") else 1
    key, iv = source.take(16), None if mode == "ecb" else source.take(8)
    plaintext = source.take(unit * (1 + source.below(longest // unit)))
    return {
        "key": key,
        **({"iv": iv} if iv else {}),
        "length": len(plaintext).to_bytes(4, "little"),
        "plaintext": plaintext.ljust(longest, b"\0"),
        "ciphertext": Library().crypter(name, key, iv, False)(plaintext).ljust(longest, b"\0"),
    }


def _generator(name: str, options: Namespace) -> Callable[[_Source, int], _Fields]:
    if lsh := re.fullmatch("lsh-(256|512)-(compress|step)", name):
        return partial(_lsh_step if lsh[2] == "step" else _lsh_compress, int(lsh[1]) // 4)
    if keccak := re.fullmatch("keccak-p(200|400|800|1600)(-round)?", name):
        return partial(_keccak_round if keccak[2] else _keccak_p, int(keccak[1]))
    if name in ("hight-block", "hight-round"):
        return _hight_block if name == "hight-block" else _hight_round
    if found := re.fullmatch("(cshake|kmac|kmacxof)-?(128|256)", name):
        family, strength = found[1], int(found[2])
        sizes = _tag_size(options, strength // 4, is_cut=False), options.max_bytes
        if family == "cshake":
            return partial(_cshake, strength, *sizes)
        return partial(_kmac, strength, family == "kmacxof", *sizes)
    if name == "hight-cmac":
        return partial(_cmac, _tag_size(options, 8, is_cut=True), options.max_bytes)
    if name.startswith(("hmac-lsh-", "hmac-sha3-")):
        inner = name.removeprefix("hmac-")
        size = _tag_size(options, new(inner).digest_size, is_cut=True)
        return partial(_hmac, inner, size, options.max_bytes)
    try:
        if name.startswith("hight"):
            return partial(_cipher, parse_cipher(name).name, options.max_bytes)
        algorithm = parse_hash(name)
    except ValueError:
        raise ValueError(f"unknown algorithm {name!r}; choose from {VECTOR_TARGETS}") from None
    return partial(_hash, name, digest_size(algorithm, options.length), options.max_bytes)


def run(options: Namespace) -> int:
    name = options.algorithm.lower().replace("_", "-")
    generate = _generator(name, options)
    widths = {field: 8 * len(value) for field, value in generate(_Source(0), 0).items()}
    folder = Path(options.output)
    folder.mkdir(parents=True, exist_ok=True)

    source = _Source(options.seed)
    with ExitStack() as stack:
        files = {f: stack.enter_context(open_output(str(folder / f"{f}.hex"))) for f in widths}
        for field, write in files.items():
            write(f"// {name}, seed {options.seed}; byte 0 is in bits 7:0\n".encode())
            write(f"// reg [{widths[field] - 1}:0] {field} [0:{options.count - 1}];\n".encode())
        for index in range(options.count):
            for field, value in generate(source, index).items():
                files[field](f"{value[::-1].hex()}\n".encode())
    for field, bits in widths.items():
        say(f"{folder / field}.hex: {options.count} values of {bits} bits")
    return 0
