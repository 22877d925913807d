"""KMAC has only stream cores. Their primitive is Keccak's."""

from gemel_dv.designs.design import Design
from gemel_formal.rtl.stream.jobs import harness_files


def stream_files(design: Design) -> dict[str, bytes]:
    return harness_files("kmac_settings.svh", "kmac_header_monitor.sv", "kmac_monitor.sv")
