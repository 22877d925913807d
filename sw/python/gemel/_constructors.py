"""Every way to make a `Hash`."""

import ctypes
from collections.abc import Callable
from functools import cache, lru_cache

from ._abi import KECCAK_MAX_ROUNDS, STATE_KMAC, STATE_LSH, SpongeParams
from ._buffers import LENGTHS, Borrowed, Buffer, Context, context_type
from ._gpu import DeviceArray, host_backend
from ._hash import Hash, calls_of, copier
from ._kt import kt
from ._library import backend_argument, check, integer, lib
from ._names import HashName, algorithms_available, parse_hash
from ._permutation import FULL_ROUNDS

_STRENGTHS = (128, 256)
_NAMED_SPONGES = sorted(name for name in algorithms_available if not name.startswith(("lsh", "kt")))
_CSHAKE_SUFFIX = 0x04
_TURBOSHAKE_DOMAIN = 0x1F
_STATE_FAMILY_OFFSET = 5


@cache
def sponge_params(algorithm: HashName, domain: int = _TURBOSHAKE_DOMAIN) -> SpongeParams:
    params = SpongeParams()
    pointer = ctypes.byref(params)
    if algorithm.family == "keccak":
        check(lib.keccak256_params(pointer))
    elif algorithm.family == "turboshake":
        check(lib.turboshake_params(pointer, algorithm.size, domain))
    else:
        check(getattr(lib, f"{algorithm.family}_params")(pointer, algorithm.size))
    return params


def _fed(hash_object: Hash, data: Buffer | DeviceArray) -> Hash:
    if type(data) is not bytes or data:
        hash_object.update(data)
    return hash_object


def _lsh_object(context: Context, algorithm: HashName) -> Hash:
    digest_size = (algorithm.digest_bits + 7) // 8
    return Hash(calls_of("lsh"), context, algorithm.name, digest_size, algorithm.size // 2)


def _sponge_object(context: Context, name: str, params: SpongeParams) -> Hash:
    return Hash(calls_of("sponge"), context, name, (params.digest_bits + 7) // 8, params.rate)


def _params_of(context: Context) -> SpongeParams:
    params = SpongeParams()
    check(lib.sponge_get_params(context, ctypes.byref(params)))
    return params


def _new_sponge(name: str, params: SpongeParams, data: Buffer, backend: str | None) -> Hash:
    context = context_type("sponge", False)()
    check(lib.sponge_init(context, ctypes.byref(params), backend_argument(backend)), backend)
    return _fed(_sponge_object(context, name, params), data)


def _empty(name: str, backend: str | None) -> Hash:
    algorithm = parse_hash(name)
    if algorithm.family == "kt":
        return kt(algorithm.size, backend=backend)
    if algorithm.family != "lsh":
        return _new_sponge(algorithm.name, sponge_params(algorithm), b"", backend)
    context = context_type("lsh", False)()
    word_bits = algorithm.size // 8
    check(
        lib.lsh_init(context, word_bits, algorithm.digest_bits, backend_argument(backend)), backend
    )
    return _lsh_object(context, algorithm)


@lru_cache(maxsize=64)
def _maker(name: str) -> Callable[[], Hash]:
    return copier(_empty(name, None))


def new(
    name: str,
    data: Buffer | DeviceArray = b"",
    *,
    usedforsecurity: bool = True,
    backend: str | None = None,
) -> Hash:
    """A hash or XOF by name, such as "lsh-256-224", "sha3-256" or "shake128".

    `usedforsecurity` is hashlib's. No algorithm here is restricted, so either value allows all.
    """
    return _fed(
        _maker(name)() if backend is None else _empty(name, host_backend(data, backend)), data
    )


def hmac(name: str, key: Buffer, data: Buffer = b"", *, backend: str | None = None) -> Hash:
    """HMAC over the LSH or SHA-3 variant `name`, with the key kept where `wipe` can reach it."""
    algorithm = parse_hash(name)
    if algorithm.family == "lsh":
        variant, block_size = [algorithm.size // 8, algorithm.digest_bits], algorithm.size // 2
    elif algorithm.family == "sha3":
        variant, block_size = [algorithm.digest_bits], sponge_params(algorithm).rate
    else:
        raise ValueError(f"name must be an LSH or SHA-3 variant, not {name!r}")
    family = f"{algorithm.family}_hmac"
    context, init = context_type(family, True)(), getattr(lib, f"{family}_init")
    with Borrowed("key", key) as secret:
        check(init(context, *variant, *secret, backend_argument(backend)), backend)
    digest_size = (algorithm.digest_bits + 7) // 8
    mac = Hash(calls_of(family), context, f"hmac-{algorithm.name}", digest_size, block_size)
    return _fed(mac, data)


def hight_cmac(key: bytes, backend: str | None) -> Hash:
    """CMAC in pieces, for the command. It takes whole bytes only."""
    context = context_type("hight_cmac", True)()
    check(lib.hight_cmac_init(context, key, len(key), backend_argument(backend)), backend)
    return Hash(calls_of("hight_cmac"), context, "hight-cmac", 8, 8)


def turboshake(
    security_bits: int,
    data: Buffer = b"",
    *,
    domain: int = _TURBOSHAKE_DOMAIN,
    backend: str | None = None,
) -> Hash:
    """TurboSHAKE128 or TurboSHAKE256 (RFC 9861) with the domain byte D."""
    algorithm = parse_hash(f"turboshake{integer('security_bits', security_bits, _STRENGTHS)}")
    params = sponge_params(algorithm, integer("domain", domain, range(1, 0x80)))
    return _new_sponge(algorithm.name, params, data, backend)


def cshake(
    security_bits: int,
    data: Buffer = b"",
    *,
    function_name: Buffer = b"",
    customization: Buffer = b"",
    backend: str | None = None,
) -> Hash:
    """cSHAKE128 or cSHAKE256 (SP 800-185)."""
    strength = integer("security_bits", security_bits, _STRENGTHS)
    context = context_type("sponge", False)()
    with (
        Borrowed("function_name", function_name) as n,
        Borrowed("customization", customization) as s,
    ):
        check(lib.cshake_init(context, strength, *n, *s, backend_argument(backend)), backend)
    return _fed(_sponge_object(context, f"cshake{strength}", _params_of(context)), data)


def kmac(
    security_bits: int,
    key: Buffer,
    data: Buffer = b"",
    *,
    digest_size: int | None = None,
    digest_bits: int | None = None,
    customization: Buffer = b"",
    backend: str | None = None,
) -> Hash:
    """KMAC128 or KMAC256 (SP 800-185).

    The tag has `digest_size` bytes or `digest_bits` bits: by default, twice `security_bits`.
    A size of 0 gives KMACXOF.
    """
    strength = integer("security_bits", security_bits, _STRENGTHS)
    if digest_size is not None and digest_bits is not None:
        raise TypeError("give digest_size or digest_bits, not both")
    if digest_size is not None:
        bits = 8 * integer("digest_size", digest_size, LENGTHS)
    else:
        bits = 2 * strength if digest_bits is None else integer("digest_bits", digest_bits, LENGTHS)
    context = context_type("sponge", True)()
    with Borrowed("key", key) as (secret, length), Borrowed("customization", customization) as s:
        status = lib.kmac_init_bits(
            context, strength, secret, 8 * length, *s, bits, backend_argument(backend)
        )
    check(status, backend)
    name = f"kmac{strength}" if bits else f"kmacxof{strength}"
    return _fed(_sponge_object(context, name, _params_of(context)), data)


def sponge(
    rate: int,
    data: Buffer = b"",
    *,
    width_bits: int = 1600,
    suffix: int = 0x01,
    rounds: int | None = None,
    digest_size: int = 0,
    backend: str | None = None,
) -> Hash:
    """A sponge on Keccak-p[width_bits, rounds] that absorbs `rate` bytes a block.

    `suffix` is the byte that follows a whole-byte message: the domain bits, then the padding's
    first 1. It is 0x06 in SHA-3. A `digest_size` of 0 gives an XOF.
    """
    width = integer("width_bits", width_bits, tuple(FULL_ROUNDS))
    params = SpongeParams(
        width,
        integer("rate", rate, range(1, width // 8)),
        integer(
            "rounds",
            FULL_ROUNDS[width] if rounds is None else rounds,
            range(1, KECCAK_MAX_ROUNDS + 1),
        ),
        integer("suffix", suffix, range(1, 256)),
        8 * integer("digest_size", digest_size, LENGTHS),
    )
    return _new_sponge(_sponge_name(params), params, data, backend)


def _sponge_name(params: SpongeParams, keyed: bool = False) -> str:
    for name in _NAMED_SPONGES:
        known = sponge_params(parse_hash(name))
        if bytes(known) == bytes(params):
            return name
        same_shape = (known.width_bits, known.rate, known.rounds, known.digest_bits) == (
            (params.width_bits, params.rate, params.rounds, 0 if keyed else params.digest_bits)
        )
        if same_shape and name.startswith("turboshake") and params.suffix < 0x80:
            return name
        if same_shape and name.startswith("shake") and params.suffix == _CSHAKE_SUFFIX:
            kind = "cshake" if not keyed else "kmac" if params.digest_bits else "kmacxof"
            return name.replace("shake", kind)
    return f"keccak-r{8 * params.rate}-c{params.width_bits - 8 * params.rate}"


def import_state(blob: Buffer, *, backend: str | None = None) -> Hash:
    """Resumes the hash that `Hash.export_state`, the C library or an RTL core saved."""
    with Borrowed("blob", blob) as saved:
        head = ctypes.string_at(saved[0], min(saved[1], _STATE_FAMILY_OFFSET + 1))
        kind = int.from_bytes(head[_STATE_FAMILY_OFFSET:], "little")
        family = "lsh" if kind == STATE_LSH else "sponge"
        context = context_type(family, kind == STATE_KMAC)()
        check(getattr(lib, f"{family}_import")(context, *saved, backend_argument(backend)), backend)

    if family == "sponge":
        params = _params_of(context)
        return _sponge_object(context, _sponge_name(params, kind == STATE_KMAC), params)
    word_bits, digest_bits = ctypes.c_uint(), ctypes.c_uint()
    check(lib.lsh_get_params(context, ctypes.byref(word_bits), ctypes.byref(digest_bits)))
    algorithm = parse_hash(f"lsh-{8 * word_bits.value}-{digest_bits.value}")
    return _lsh_object(context, algorithm)
