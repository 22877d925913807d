"""The golden models, in one file an algorithm.

Each has a class `Model` for Gemel's stream ports. For any described design it has the functions
`simd_primitive`, `random_step`, `operation` and `message`.
"""

from random import Random

from gemel_base.designs.design import Design
from gemel_verif.models.core import Core


def model_of(design: Design, rng: Random) -> Core:
    parameters = {**design.parameters, "DATA_WIDTH": design.width("input_data")}
    parameters["MASKED"] = design.is_masked
    model: Core = design.code_for_algorithm(__name__).Model(parameters, rng)
    return model
