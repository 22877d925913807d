"""The golden model of a stream core, in one file an algorithm, each with a class `Model`."""

from random import Random

from gemel_dv.designs.design import Design
from gemel_verif.models.core import Core


def model_of(design: Design, rng: Random) -> Core:
    parameters = {**design.parameters, "DATA_WIDTH": design.width("input_data")}
    model: Core = design.code_for_algorithm(__name__).Model(parameters, rng)
    return model
