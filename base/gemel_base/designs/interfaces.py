"""What a description may say that a design computes, and the roles that its ports then have."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import partial
from typing import Literal


class Kind(Enum):
    STEP = "a step or round"
    OPERATION = "a permutation, a compression or a block function"
    MESSAGE = "a whole hash or cipher"
    PRIMITIVE = "a primitive with Gemel's handshake"
    STREAM_CORE = "a stream core with Gemel's ports"
    SYSTEM = "a system of several cores"


# Those that anybody's design can be, with a handshake of its own.
OPEN_KINDS = (Kind.STEP, Kind.OPERATION, Kind.MESSAGE)


@dataclass(frozen=True)
class Role:
    direction: Literal["input", "output"]
    optional: bool = False


@dataclass(frozen=True)
class Interface:
    name: str
    kind: Kind
    algorithm: str  # empty for a system
    roles: Mapping[str, Role] = field(repr=False)
    word_bits: int = 0  # of the algorithm's words or lanes
    sizes: Mapping[str, int] = field(default_factory=dict)  # of operands and results, in bits
    block_bytes: int = 0  # of a message
    decrypts: bool = False
    mode: str = ""  # of a cipher
    suffix: int = 0  # of a sponge: the bits that follow the message, and the first of the padding
    serial: bool = False  # a primitive that takes and gives a byte at a time
    interleaved: bool = False  # it works on several messages at once
    masked: bool = False  # a value is the XOR of the ports for ROLE and for ROLE_mask
    built_on: str = ""  # the algorithm of a stream core's primitive, if that is not its own

    @property
    def data_roles(self) -> list[str]:
        """Those that may have an order, or shares. A constant is a plain number."""
        roles = [*self.sizes, "input_data", "output_data"]
        return [role for role in roles if role in self.roles and not role.endswith("constant")]


def _roles(inputs: str, outputs: str = "") -> dict[str, Role]:
    """A name that ends in `?` is optional."""
    sides: dict[Literal["input", "output"], str] = {"input": inputs, "output": outputs}
    return {
        name.removesuffix("?"): Role(direction, name.endswith("?"))
        for direction, names in sides.items()
        for name in names.split()
    }


def _steps() -> Iterator[Interface]:
    def roles(inputs: str, outputs: str = "result") -> dict[str, Role]:
        return _roles(f"clock? reset? random? state {inputs}", outputs)

    for w in (32, 64):
        sizes = dict.fromkeys(("state", "message", "result"), 16 * w) | {"constants": 8 * w}
        lsh = roles("message constants? odd? index?")
        yield Interface(f"lsh-{8 * w}-step", Kind.STEP, "lsh", lsh, w, sizes)
    for w in (8, 16, 32, 64):
        sizes = {
            "state": 25 * w,
            "result": 25 * w,
            "constant": w,
            "packed_constant": w.bit_length(),
        }
        keccak = roles("constant? packed_constant? index? enable?")
        yield Interface(f"keccak-{25 * w}-round", Kind.STEP, "keccak", keccak, w, sizes)
    sizes = {"state": 64, "subkeys": 32, "result": 64, "mixed": 64}
    hight = roles("subkeys decrypt?", "result mixed?")
    yield Interface("hight-round", Kind.STEP, "hight", hight, 8, sizes)


def _operations() -> Iterator[Interface]:
    def operation(name: str, word_bits: int, operands: str, *sizes: int) -> Interface:
        names = operands.replace("?", "").split()
        loading = " ".join(f"{name}_load? {name}_address?" for name in names)
        reading = "result_ready? result_next? result_address?"
        inputs = f"clock? reset? random? start? run? {operands} {loading} {reading}"
        roles, bits = _roles(inputs, "ready? done? result"), dict(zip([*names, "result"], sizes))
        return Interface(name, Kind.OPERATION, name.partition("-")[0], roles, word_bits, bits)

    for way in ("encrypt", "decrypt"):
        block_function = operation(f"hight-{way}", 8, "key block", 128, 64, 64)
        yield replace(block_function, decrypts=way == "decrypt")
    for w in (32, 64):
        yield operation(f"lsh-{8 * w}-compress", w, "chain block", 16 * w, 32 * w, 16 * w)
    for w in (8, 16, 32, 64):
        yield operation(f"keccak-f{25 * w}", w, "state? block?", *[25 * w] * 3)


def _messages() -> Iterator[Interface]:
    inputs = "clock reset? start? input_data input_valid? input_write? input_last? input_keep?"
    inputs += " input_count? input_empty? output_ready? random?"
    roles = _roles(inputs, "ready? input_ready? output_data output_valid output_last? output_keep?")
    for w in (32, 64):
        for bits in (224, 256, 384, 512)[: w // 16]:
            name = f"lsh-{8 * w}-{bits}"
            yield Interface(name, Kind.MESSAGE, "lsh", roles, w, {"result": bits}, 4 * w)
    sponge = partial(Interface, kind=Kind.MESSAGE, algorithm="keccak", roles=roles, word_bits=64)
    for family, suffix in (("sha3", 0x06), ("keccak", 0x01)):
        for bits in (224, 256, 384, 512):
            name, rate = f"{family}-{bits}", 200 - bits // 4
            yield sponge(name, sizes={"result": bits}, block_bytes=rate, suffix=suffix)
    for bits in (128, 256):
        yield sponge(f"shake{bits}", block_bytes=200 - bits // 4, suffix=0x1F)
    yield sponge("keccak", suffix=0x01)  # its description gives the rate
    for mode in ("ecb", "cbc", "ctr"):
        sizes = {"key": 128} if mode == "ecb" else {"key": 128, "iv": 64}
        keyed = roles | _roles(" ".join(sizes))
        cipher = Interface(f"hight-{mode}", Kind.MESSAGE, "hight", keyed, 8, sizes, 8, mode=mode)
        if mode == "ctr":
            yield cipher
        else:
            yield replace(cipher, name=f"{cipher.name}-encrypt")
            yield replace(cipher, name=f"{cipher.name}-decrypt", decrypts=True)


_STREAMS = _roles(
    "input_valid input_data input_keep input_last input_user output_ready",
    "input_ready output_valid output_data output_keep output_last output_user",
)
_AXI_LITE = _roles(
    "awvalid awaddr wvalid wdata wstrb bready arvalid araddr rready",
    "awready wready bvalid bresp arready rvalid rdata rresp",
)
_PROT = _roles("awprot arprot")
_AXI_MANAGER = _roles(
    "awready wready bvalid bid bresp arready rvalid rid rdata rresp rlast",
    "awvalid awid awaddr awlen awsize awburst awcache awprot wvalid wdata wstrb wlast bready "
    "arvalid arid araddr arlen arsize arburst arcache arprot rready",
)


def _gemels() -> Iterator[Interface]:
    primitive = _roles("clock clear valid block", "ready idle result")
    for algorithm, own in {
        "lsh": _roles("chain chain_strobes block_strobes"),
        "keccak": _roles("absorb permute"),
        "hight": _roles("key decrypt tag result_ready", "result_valid result_tag"),
    }.items():
        yield Interface(f"{algorithm}-primitive", Kind.PRIMITIVE, algorithm, primitive | own)
    serial = _roles("clock clear valid data result_ready", "ready result_valid result last")
    own_inputs = {"lsh": "finish short", "keccak": "finish", "hight": "key decrypt"}
    for algorithm, inputs in own_inputs.items():
        roles = serial | _roles(inputs)
        yield Interface(f"{algorithm}-serial", Kind.PRIMITIVE, algorithm, roles, serial=True)
    core = _roles("clock reset abort settings_valid", "idle settings_ready") | _STREAMS
    for name, algorithm, settings in (
        ("lsh-core", "lsh", "output_bits restore save"),
        ("sha3-core", "keccak", "mode output_bits restore save"),
        ("hight-core", "hight", "mode decrypt key iv"),
    ):
        yield Interface(name, Kind.STREAM_CORE, algorithm, core | _roles(settings))
    ring = primitive | _roles("init short")
    yield Interface("lsh-lanes-primitive", Kind.PRIMITIVE, "lsh", ring, interleaved=True)
    lanes = core | _roles("output_bits restore save input_lane", "output_lane room")
    yield Interface("lsh-lanes-core", Kind.STREAM_CORE, "lsh", lanes, interleaved=True)
    kmac = core | _roles("mode output_bits key key_bytes name name_bytes custom custom_bytes")
    yield Interface("kmac-core", Kind.STREAM_CORE, "kmac", kmac, built_on="keccak")

    masked = partial(Interface, masked=True)
    random = _roles("random_valid random", "random_ready")
    for algorithm, own in {
        "keccak": _roles("absorb block_mask", "result_mask"),
        "hight": _roles("key key_mask decrypt", "result_mask random_spare"),
    }.items():
        name = f"{algorithm}-masked-primitive"
        yield masked(name, Kind.PRIMITIVE, algorithm, primitive | random | own)
    masks = random | _roles("key_mask")
    yield masked("kmac-masked-core", Kind.STREAM_CORE, "kmac", kmac | masks, built_on="keccak")
    hight = core | _roles("mode decrypt key iv")
    yield masked("hight-masked-core", Kind.STREAM_CORE, "hight", hight | masks)

    accelerator = _roles("clock reset", "interrupt") | _AXI_LITE | _STREAMS
    yield Interface("accelerator", Kind.SYSTEM, "", accelerator)
    keys = _roles("clock reset key_valid key key_mask key_uses", "interrupt") | random
    memory = {f"memory_{name}": role for name, role in _AXI_MANAGER.items()}
    yield Interface("subsystem", Kind.SYSTEM, "", keys | _AXI_LITE | _PROT | memory)
    yield Interface(
        "board", Kind.SYSTEM, "", _roles("clock receive", "transmit passed failed high")
    )
    yield Interface("anything", Kind.SYSTEM, "", _roles("clock"))


INTERFACES = {each.name: each for each in (*_steps(), *_operations(), *_messages(), *_gemels())}

# A script names all other ports itself.
SCRIPTED_ROLES = _roles("clock reset? random?")

# These leave the size to the width of the state's port.
ANY_SIZE = {
    "lsh-step": ["lsh-256-step", "lsh-512-step"],
    "keccak-round": [f"keccak-{bits}-round" for bits in (1600, 800, 400, 200)],
}

# A bundle gives several roles their ports at once, by the prefix that these have in common.
BUNDLES = {
    "input_stream": {role: f"_t{role[6:]}" for role in _STREAMS if role.startswith("input")},
    "output_stream": {role: f"_t{role[7:]}" for role in _STREAMS if role.startswith("output")},
    "registers": {role: f"_{role}" for role in _AXI_LITE | _PROT},
    "memory": {f"memory_{role}": f"_{role}" for role in _AXI_MANAGER},
}

# The roles of a stream core, and then of a primitive, that carry a message, a key or a state.
DATA_ROLES = (
    *("input_data", "output_data", "key", "iv", "key_mask", "random"),
    *("block", "block_mask", "chain", "tag"),
)
