"""What is claimed of a description's software, and in which parts that is proved."""

from collections.abc import Iterator, Mapping

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_formal.described.code import build, message, operation
from gemel_formal.described.code.findings import Line


def parts_of(design: Design) -> list[str]:
    """They can run side by side. Each has the same lines."""
    return build.forms_of(design) if design.kind is Kind.MESSAGE else ["code"]


def lines(design: Design, part: str) -> Mapping[str, Line]:
    return message.lines(design, part) if design.kind is Kind.MESSAGE else operation.lines(design)


def stimulus_of(design: Design) -> Iterator[str]:
    """What exactly a proof of it covers, in sentences."""
    software = design.description.software
    yield from (message if design.kind is Kind.MESSAGE else operation).stimulus_of(design)
    flags = " ".join(["-O2", *software.flags])
    match build.forms_of(design):
        case [build.LINKED]:
            yield f"The proof is of {software.target} machine code."
            yield f"Any C is compiled by clang at {flags}."
            yield from ["No code writes the writable sections."] * software.constant_data
        case [build.AS_GIVEN]:
            yield "The proof is of the IR as it is given, and not of machine code."
            yield "No code outside the sources writes a global."
        case _:
            yield f"The proof is of clang's IR for {software.target}, as written and at {flags},"
            yield "and not of machine code. No code outside the sources writes a global."
    yield "In constant time, no branch, choice, address, shift count or division depends on data."
