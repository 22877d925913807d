"""What users stored with an earlier release still opens. Add to these; never regenerate them."""

import pytest

import gemel

# Version 1, saved after one block. The digest is how the output starts once b"tail" is added.
STATES = {
    "lsh-256-224": (
        "47454d4c01010400800000001a000000e0000000000000002b0211e69a0848d803824681ac367ba7edd50e2e"
        "a594b6de53e75b117374d7d54b356a2aab4ba9425b14e48252dd10c400db42aee23843e8972446c62f8f1e0a",
        "1b02759baa914b294fbe0cc9917b7d71",
    ),
    "kmac256": (
        "47454d4c0103080488000000180000000002000000000000b3429606bfca41daa898b1e63c32840af4a699f8"
        "b2b4e6e1e5aac809cf4abd6fffa9541d3bd2c5b210cfdb7ea7cb249f4fed93ffacc9544159502b8e2990aa18"
        "bae9da67f167de317b1a80bd46e1c87af1cd499c8cb9b756e2c89723fb4c06e4d2b9ca9d0c27d5338b584b23"
        "eaee2860c4c0c061c4cfebfd2f9cdcd06ac51a8462e76faefa81085d4945e06033704e200b69378b7815b2a7"
        "d3619fc177dd82f05833d8684c98cd69c06c450243046df47c4045ac1ca420096d8ba458cee37ed9e15faddb"
        "04c7ff7a",
        "432460fee8cea27b9ac98fb700708a26",
    ),
    "keccak-r40-c160": (
        "47454d4c01020101050000001200000000000000000000004f5c94520328e5b4cac85bf2f2d126242c8c18d3"
        "9e81b9f4d0",
        "835fd104b9fcf6abe13a0126cf400cde",
    ),
}

# Flags for checking, and a list of two files that both hold b"abc".
LISTS = [
    (
        (),
        r"""5fbf365daea5446a7053c52b57404d77a07a5f48a1f7c1963a0898ba1b714741  a b
\5fbf365daea5446a7053c52b57404d77a07a5f48a1f7c1963a0898ba1b714741  back\\slash
""",
    ),
    (
        ("-l", "64"),
        r"""SHAKE128 (a b) = 5881092dd818bf5c
\SHAKE128 (back\\slash) = 5881092dd818bf5c
""",
    ),
    (
        ("-a", "lsh-512-224"),
        r"""d1683234513ec5698394571ead128a8cd5373e97661ba20dcf89e489 *a b
\d1683234513ec5698394571ead128a8cd5373e97661ba20dcf89e489 *back\\slash
""",
    ),
]


@pytest.mark.parametrize("name", STATES)
def test_a_stored_state_resumes(backend, name):
    saved, digest = STATES[name]
    hasher = gemel.import_state(bytes.fromhex(saved), backend=backend)
    hasher.update(b"tail")
    assert hasher.name == name
    assert hasher.hexdigest(None if hasher.digest_size else 16).startswith(digest)


@pytest.mark.parametrize(("flags", "listing"), LISTS)
def test_a_stored_list_checks(command, tmp_path, flags, listing):
    for name in ("a b", "back\\slash"):
        (tmp_path / name).write_bytes(b"abc")
    done = command("sum", "--strict", "-c", *flags, stdin=listing.encode())
    assert done.out == "a b: OK\nback\\slash: OK\n"
