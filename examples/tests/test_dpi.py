"""Every call of the DPI package, from a bench under Verilator, against Python's answers."""

import hashlib
import hmac
import subprocess
from pathlib import Path

import pytest

import gemel
from gemel import golden, hight

DATA = bytes(range(200))
KEY, IV = DATA[:16], DATA[:8]


def with_bits(hasher, bits):
    hasher.update_bits(DATA[: -(-bits // 8)], bits)
    return hasher


# In the bench, `data` holds DATA, and `key`, `iv` and `wide` hold its leading bytes.
ANSWERS = {
    "lsh(64, 384, data, 1597, out)": with_bits(gemel.new("lsh-512-384"), 1597).digest(),
    "sha3(256, data, 0, out)": hashlib.sha3_256().digest(),
    "sha3(512, data, 13, out)": with_bits(gemel.new("sha3-512"), 13).digest(),
    "keccak256(data, 80, out)": gemel.new("keccak-256", DATA[:10]).digest(),
    "shake(128, data, 1600, out, 170)": hashlib.shake_128(DATA).digest(170),
    "cshake(256, data, 2, data, 3, data, 32, out, 9)": gemel.cshake(
        256, DATA[:4], function_name=DATA[:2], customization=DATA[:3]
    ).digest(9),
    "kmac(128, 0, data, 5, data, 3, data, 32, out, 20)": gemel.kmac(
        128, DATA[:5], DATA[:4], customization=DATA[:3], digest_size=20
    ).digest(),
    "kmac(256, 1, data, 5, data, 0, data, 32, out, 20)": gemel.kmac(
        256, DATA[:5], DATA[:4], digest_size=0
    ).digest(20),
    "lsh_hmac(32, 256, data, 7, data, 9, out, 32)": gemel.hmac(
        "lsh-256", DATA[:7], DATA[:9]
    ).digest(),
    "sha3_hmac(224, data, 7, data, 9, out, 10)": hmac.digest(DATA[:7], DATA[:9], "sha3_224")[:10],
    "hight(Ctr, Encrypt, key, iv, data, 13, out)": hight.new(KEY, hight.MODE_CTR, IV).encrypt(
        DATA[:13]
    ),
    "hight(Ecb, Decrypt, key, iv, data, 16, out)": hight.new(KEY, hight.MODE_ECB).decrypt(
        DATA[:16]
    ),
    "hight_cmac(key, data, 11, out, 8)": hight.cmac(KEY, DATA[:11]),
}
PACKED = {
    "hight_block(Encrypt, key, iv, word[63:0])": golden.hight_block(KEY, IV),
    "lsh_step(32, 1, wide[1023:0], wide[1023:0], word[1023:0])": golden.lsh_step(
        1, DATA[:64], DATA[:64]
    ),
    "lsh_compress(32, wide[1023:0], 2048'(wide), word[1023:0])": golden.lsh_compress(
        DATA[:64], DATA[:128]
    ),
    "keccak_round(200, 3, wide, word)": golden.keccak_round(3, DATA[:25]),
    "keccak_p(1600, 24, wide, word)": golden.keccak_p(DATA),
}
REFUSED = [
    "sha3(256, data, 1601, out)",
    "shake(128, data, 8, out, 201)",
    "lsh(32, 256, data, 8, small_out)",
    "hight(Cbc, Encrypt, key, iv, data, 13, out)",
]


@pytest.mark.long
def test_each_call_gives_the_librarys_answer_and_nothing_more(tmp_path):
    calls = [f"dpi_{call}" for call in (*ANSWERS, *REFUSED)] + [f"golden_{call}" for call in PACKED]
    lines = "\n".join(f"{{word, status}} = '0; status = gemel_{call}; show();" for call in calls)
    (tmp_path / "bench.sv").write_text(f"""
module bench;
  import gemel_dpi_pkg::*;
  byte unsigned data[200], out[200], small_out[31];
  bit [1599:0] wide = 1600'h{DATA[::-1].hex()}, word;
  bit [127:0] key = wide[127:0];
  bit [63:0] iv = wide[63:0];
  int status;
  function automatic void show();
    foreach (out[i]) {{word[8*i+:8], out[i]}} = {{word[8*i+:8] | out[i], 8'h00}};
    $display("%h %s", word, gemel_status_text(status));
  endfunction
  initial begin
    foreach (data[i]) {{data[i], out[i]}} = {{8'(i), 8'h00}};
    {lines}
    $finish;
  end
endmodule""")

    def paths(what):
        return subprocess.check_output(["gemel", "dpi", what], text=True).splitlines()

    (library,), (include,) = paths("library"), paths("include")
    flags = [
        "-CFLAGS",
        f"-I{include} -O0",
        "-LDFLAGS",
        f"{library} -Wl,-rpath,{Path(library).parent}",
    ]
    build = ["verilator", "--binary", "--quiet", "--top", "bench", *paths("sources"), "bench.sv"]
    subprocess.run([*build, *flags], cwd=tmp_path, check=True)
    output = subprocess.check_output([tmp_path / "obj_dir/Vbench"], text=True).splitlines()

    wanted = [*ANSWERS.values(), *[b""] * len(REFUSED), *PACKED.values()]
    for call, answer, line in zip(calls, wanted, output[: len(calls)], strict=True):
        word, status = line.split(" ", 1)
        assert bytes.fromhex(word)[::-1] == answer.ljust(200, b"\0"), call
        assert ("length" in status) == (not answer), f"{call}: {status}"
