"""What is particular to each of Gemel's primitives, in a file of that module's name."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from gemel_base.designs.design import Design
from gemel_verif.benches.checks import Dut
from gemel_verif.benches.datapaths import (
    gemel_hight_cipher,
    gemel_hight_masked_cipher,
    gemel_keccak_masked,
    gemel_keccak_permute,
    gemel_lsh_compress,
    gemel_lsh_ring,
)
from gemel_verif.models.timing import lsh_compression_cycles

_CYCLES: dict[str, Callable[[Mapping[str, int]], int]] = {
    "gemel_hight_cipher": gemel_hight_cipher.cycles,
    "gemel_hight_masked_cipher": gemel_hight_masked_cipher.cycles,
    "gemel_keccak_masked": gemel_keccak_masked.cycles,
    "gemel_keccak_permute": gemel_keccak_permute.cycles,
    "gemel_lsh_compress": lsh_compression_cycles,
}
_FOLLOWERS: dict[str, Callable[[Dut, Any], Awaitable[None]]] = {
    "gemel_hight_cipher": gemel_hight_cipher.follow,
    "gemel_hight_masked_cipher": gemel_hight_masked_cipher.follow,
    "gemel_keccak_masked": gemel_keccak_masked.follow,
    "gemel_keccak_permute": gemel_keccak_permute.follow,
    "gemel_lsh_compress": gemel_lsh_compress.follow,
    "gemel_lsh_ring": gemel_lsh_ring.follow,
}


def cycles_of(primitive: Design) -> int:
    """From a request to its result."""
    return primitive.for_module(_CYCLES, __file__)(primitive.parameters)


def follower_of(primitive: Design) -> Callable[[Dut, Any], Awaitable[None]]:
    """Given the module and its clock, it compares the insides with the model for one request."""
    return primitive.for_module(_FOLLOWERS, __file__)
