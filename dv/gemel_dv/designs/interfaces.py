"""What a description may say that a design computes, and the roles that its ports then have."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Literal


class Kind(Enum):
    STEP = "a step or round"
    PRIMITIVE = "a primitive with Gemel's handshake"
    STREAM_CORE = "a stream core with Gemel's ports"
    SYSTEM = "a system of several cores"


@dataclass(frozen=True)
class Role:
    direction: Literal["input", "output"]
    optional: bool = False


@dataclass(frozen=True)
class Interface:
    name: str
    kind: Kind
    algorithm: str  # names the file that each flow has for it; empty for a system
    roles: Mapping[str, Role]
    word_bits: int = 0  # of LSH's words or Keccak's lanes, if the name fixes that


def _roles(inputs: str, outputs: str) -> dict[str, Role]:
    """A name that ends in `?` is optional."""
    sides: dict[Literal["input", "output"], str] = {"input": inputs, "output": outputs}
    return {
        name.removesuffix("?"): Role(direction, name.endswith("?"))
        for direction, names in sides.items()
        for name in names.split()
    }


_STREAMS = _roles(
    "input_valid input_data input_keep input_last input_user output_ready",
    "input_ready output_valid output_data output_keep output_last output_user",
)
_CORE = _roles("clock reset abort settings_valid", "idle settings_ready") | _STREAMS
_PRIMITIVE = _roles("clock clear valid block", "ready idle result")
_AXI_LITE_INPUTS = "awvalid awaddr wvalid wdata wstrb bready arvalid araddr rready"
_AXI_LITE_OUTPUTS = "awready wready bvalid bresp arready rvalid rdata rresp"
_AXI_LITE = _roles(_AXI_LITE_INPUTS, _AXI_LITE_OUTPUTS)

_LSH_STEP = _roles("state message constants odd?", "result")
_KECCAK_ROUND = _roles("state constant enable?", "result")
_HIGHT_ROUND = _roles("state subkeys decrypt?", "result mixed?")

# A bundle gives several roles their ports at once, by the prefix that these have in common.
BUNDLES = {
    "input_stream": {role: f"_t{role[6:]}" for role in _STREAMS if role.startswith("input")},
    "output_stream": {role: f"_t{role[7:]}" for role in _STREAMS if role.startswith("output")},
    "registers": {role: f"_{role}" for role in _AXI_LITE},
}

# The roles that carry a message, a key or a state.
DATA_ROLES = ("input_data", "output_data", "key", "iv")

_ALL = [
    Interface("lsh-step", Kind.STEP, "lsh", _LSH_STEP),
    *(Interface(f"lsh-{8 * w}-step", Kind.STEP, "lsh", _LSH_STEP, w) for w in (32, 64)),
    Interface("keccak-round", Kind.STEP, "keccak", _KECCAK_ROUND),
    *(
        Interface(f"keccak-{25 * w}-round", Kind.STEP, "keccak", _KECCAK_ROUND, w)
        for w in (8, 16, 32, 64)
    ),
    Interface("hight-round", Kind.STEP, "hight", _HIGHT_ROUND, 8),
    Interface(
        "lsh-primitive",
        Kind.PRIMITIVE,
        "lsh",
        _PRIMITIVE | _roles("chain chain_strobes block_strobes", ""),
    ),
    Interface(
        "keccak-primitive", Kind.PRIMITIVE, "keccak", _PRIMITIVE | _roles("absorb permute", "")
    ),
    Interface(
        "hight-primitive",
        Kind.PRIMITIVE,
        "hight",
        _PRIMITIVE | _roles("key decrypt tag result_ready", "result_valid result_tag"),
    ),
    Interface("lsh-core", Kind.STREAM_CORE, "lsh", _CORE | _roles("output_bits restore save", "")),
    Interface(
        "sha3-core", Kind.STREAM_CORE, "keccak", _CORE | _roles("mode output_bits restore save", "")
    ),
    Interface("hight-core", Kind.STREAM_CORE, "hight", _CORE | _roles("mode decrypt key iv", "")),
    Interface(
        "accelerator", Kind.SYSTEM, "", _roles("clock reset", "interrupt") | _AXI_LITE | _STREAMS
    ),
    Interface("board", Kind.SYSTEM, "", _roles("clock receive", "transmit passed failed high")),
    Interface("anything", Kind.SYSTEM, "", _roles("clock", "")),
]
INTERFACES = {interface.name: interface for interface in _ALL}
