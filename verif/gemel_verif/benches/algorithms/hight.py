"""The checks of HIGHT's block function."""

from collections import deque

from gemel_verif.benches.checks import compare, read_bytes
from gemel_verif.benches.context import findings, stimulus
from gemel_verif.benches.stimuli import Pace
from gemel_verif.models.message import Message
from gemel_verif.models.simd import Simd

# The second example of TTAK.KO-12.0040/R1.
_KEY = bytes.fromhex("00112233445566778899aabbccddeeff")
_PLAINTEXT, _CIPHERTEXT = bytes.fromhex("7766554433221100"), bytes.fromhex("d8e643e5729fce23")
GATE_LEVEL = {
    Message("hight-ecb", _PLAINTEXT, key=_KEY): _CIPHERTEXT.hex(),
    Message("hight-ecb", _CIPHERTEXT, key=_KEY, decrypt=True): _PLAINTEXT.hex(),
    Message("hight-cbc", bytes(range(16)), key=_KEY, iv=_PLAINTEXT): None,
    Message("hight-ctr", bytes(range(13)), key=_KEY, iv=_PLAINTEXT): None,
}


async def check_primitive(pace: Pace, cycles: int) -> None:
    ports, rng = pace.ports, pace.rng
    simd, parameters = Simd("hight", rng), ports.design.parameters
    key_travels = parameters.get("PIPELINED") and not parameters["HOLD_KEY"]
    findings.kernel = simd.kernel.name
    key, decrypt, waited = b"", False, 0
    inside: deque[tuple[bytes, int, dict[str, bytes | int]]] = deque()
    for _ in range(cycles):
        if key_travels or not inside:
            key, decrypt = rng.randbytes(16), rng.random() < 0.5
        block, tag = rng.randbytes(8), rng.getrandbits(len(ports.tag))
        valid, ready = pace.request(), rng.random() < pace.drain
        await pace.edge(
            key=key, decrypt=decrypt, block=block, tag=tag, valid=valid, result_ready=ready
        )
        assert ports.idle.value == (not inside), f"idle_o is wrong with {len(inside)} blocks inside"
        waited = waited + ready if inside and not ports.result_valid.value else 0
        assert waited <= pace.latency, "a result is late"
        if ports.result_valid.value:
            assert inside, "a result with no request"
            stimulus.update(inside[0][2])
            compare("the block", read_bytes(ports.result), inside[0][0], 1, "byte")
            assert ports.result_tag.value == inside[0][1], "the tag is another block's"
            if ready:
                inside.popleft()
                findings.cases += 1
        if valid and ports.ready.value:
            sent: dict[str, bytes | int] = {"key": key, "block": block, "decrypt": int(decrypt)}
            inside.append((simd.cipher(key, block, decrypt), tag, sent))
        assert inside or ports.ready.value or not ready, "not ready though empty"
        if pace.clearing:
            inside.clear()
