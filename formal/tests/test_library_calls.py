"""A public call that no proof makes would be wrong unnoticed."""

import re

import pytest

from gemel_formal.software.kernels.compilers import SW
from gemel_formal.software.library.build import build
from gemel_formal.software.library.library_proofs import MAIN, subjects
from gemel_formal.software.library.session import Session

# As docs/trust.md lists them.
ONLY_TESTED = r"gemel_(golden_|kernel_|backend_|cpu_|primitive_name|status_text|version)|.*_device"


def kind_of(part):
    """Which calls a case makes depends on no more than this, for each of its parts."""
    if isinstance(part, int):
        return part > 0, part % 8 > 0
    return part if isinstance(part, str) or callable(part) else None


@pytest.mark.long
def test_the_proofs_make_every_public_call(tmp_path):
    headers = "".join(path.read_text() for path in SW.glob("include/gemel/*.h"))
    public = set(re.findall(r"GEMEL_API [^;(]*\b(gemel_\w+)\(", headers))
    files = {file for subject in subjects(MAIN) for file in subject.files}
    session, called = Session(build(MAIN, sorted(files), None, tmp_path), by_value=False), set()
    call = session.machine.call
    session.machine.call = lambda name, *arguments: called.add(name) or call(name, *arguments)

    kinds = {}
    for subject in subjects(MAIN):
        for case in subject.cases():
            kinds.setdefault(tuple(map(kind_of, case)), case)
    for case in kinds.values():
        session.run(case)

    assert len(public) > 100
    assert {name for name in public - called if not re.match(ONLY_TESTED, name)} == set()
