"""Builds, runs and checks the LiteX example of examples/litex."""

# Each heading of its table, and the key of that figure in its report.
COLUMNS = {
    "bus": "bus",
    "algorithm": "algorithm",
    "bytes": "bytes",
    "portable C": "software",
    "registers": "registers",
    "DMA, cold": "cold",
    "DMA, warm": "warm",
    "bare core": "bare",
    "warm, of the core's rate": "share",
}
