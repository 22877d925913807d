"""Firmware on PicoRV32 in Verilator: the driver and accelerator, beside the portable library."""
