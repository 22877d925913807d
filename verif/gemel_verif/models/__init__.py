"""The golden models, in one file for each algorithm."""

from collections.abc import Callable, Collection, Iterator, Mapping
from random import Random
from typing import Protocol

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Interface
from gemel_verif.models import hight, keccak, kmac, lsh
from gemel_verif.models.core import Core
from gemel_verif.models.message import Step, Values
from gemel_verif.models.simd import Simd


class Algorithm(Protocol):
    """What a described design needs."""

    def simd_primitive(self, interface: Interface) -> str: ...

    def steps(
        self, interface: Interface, simd: Simd, roles: Collection[str], rng: Random
    ) -> Iterator[Step]:
        """Those of one random operation, whose result has been checked against the kernel."""

    def operation(self, interface: Interface, simd: Simd, operands: Values) -> bytes: ...

    def message(self, interface: Interface, simd: Simd, operands: Values, bits: int) -> bytes: ...


ALGORITHMS: dict[str, Algorithm] = {"hight": hight, "keccak": keccak, "lsh": lsh}
_CORES: dict[str, Callable[[Mapping[str, int], Random], Core]] = {
    "hight": hight.Model,
    "keccak": keccak.Model,
    "kmac": kmac.Model,
    "lsh": lsh.Model,
}


def model_of(design: Design, rng: Random) -> Core:
    """Of a core with Gemel's stream ports."""
    own = {"DATA_WIDTH": design.width("input_data"), "MASKED": design.is_masked}
    return design.for_algorithm(_CORES)({**design.parameters, **own}, rng)
