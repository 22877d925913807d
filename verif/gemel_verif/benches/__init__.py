"""The cocotb benches. These modules run inside the simulator."""
