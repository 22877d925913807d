"""The package's copy of the C interface, against the headers. ctypes itself checks nothing."""

import ctypes
import re
import subprocess
from pathlib import Path

import pytest

from gemel import _abi

INCLUDE = Path(__file__).resolve().parents[2] / "include"
STRUCTURES = {
    "gemel_sponge_params": _abi.SpongeParams,
    "gemel_kernel_info": _abi.KernelInfo,
    "gemel_device_messages": _abi.DeviceMessages,
}
SCALARS = {
    "void": None,
    "int": ctypes.c_int,
    "unsigned": ctypes.c_uint,
    "uint32_t": ctypes.c_uint32,
    "size_t": ctypes.c_size_t,
}


@pytest.fixture(scope="module")
def headers():
    return subprocess.check_output(["cc", "-E", "-P", INCLUDE / "gemel.h"], text=True)


def ctype(declaration, headers):
    """The ctypes type of a C result or parameter, with or without its name."""
    base = re.search(r"(?:const )?(\w+)", declaration)[1]
    if "*" in declaration:
        return ctypes.c_char_p if base == "char" else ctypes.c_void_p
    if "[" in declaration:
        return ctypes.c_void_p
    return ctypes.c_int if f"typedef enum {base} " in headers else SCALARS[base]


def prototype(name, headers):
    found = re.search(rf"((?:const )?\w+ \*?)gemel_{name}\(([^)]*)\);", headers)
    assert found, f"no header declares gemel_{name}"
    parameters = [] if found[2] == "void" else found[2].split(",")
    return ctype(found[1], headers), [ctype(parameter, headers) for parameter in parameters]


def test_prototypes(headers):
    assert {name: prototype(name, headers) for name in _abi.PROTOTYPES} == _abi.PROTOTYPES


def test_constants_and_structures(tmp_path):
    facts = {f"GEMEL_{name}": value for name, value in vars(_abi).items() if type(value) is int}
    for c_name, structure in STRUCTURES.items():
        facts[f"sizeof({c_name})"] = ctypes.sizeof(structure)
        for member, _ in structure._fields_:
            facts[f"offsetof({c_name}, {member})"] = getattr(structure, member).offset
            facts[f"sizeof((({c_name} *)0)->{member})"] = getattr(structure, member).size
    for (c_name, member), offset in _abi.OFFSETS.items():
        facts[f"offsetof({c_name}, {member})"] = offset
    assert "GEMEL_ERROR_GPU" in facts
    assert set(STRUCTURES.values()) == {
        each for each in vars(_abi).values() if hasattr(each, "_fields_")
    }

    checks = [f'_Static_assert({fact} == {value}, "{fact}");' for fact, value in facts.items()]
    (tmp_path / "abi.c").write_text("\n".join(["#include <gemel.h>", *checks]))
    subprocess.run(["cc", "-fsyntax-only", f"-I{INCLUDE}", tmp_path / "abi.c"], check=True)
