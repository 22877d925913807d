"""A driver and a golden model for your own cocotb tests. docs/your-design.md has an example."""

from gemel_verif.benches.described_driver import Driver, Model

__all__ = ["Driver", "Model"]
