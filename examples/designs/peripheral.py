"""How software uses the `peripheral`."""


def drive(host, key, block):
    bus = host.axi_lite("s_")
    bus.write(0, key + block)
    bus.write(32, 1)
    bus.poll(32, 0, mask=1)
    return bus.read(24, 8)
