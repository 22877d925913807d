"""The sweep of `make bench`: odd sizes, small updates and small batches, and their cliffs."""

from collections.abc import Iterator, Sequence

from gemel_bench.timings import TOLERANCE, Timing, defaults_of, fastest, ratios

CLIFF = 1.25  # of a message's time over that of a longer one

# Gemel's job, the peers' job, and the sizes.
COMPARISONS = [
    ("lsh-256", "lsh-256", (13, 137, 1500)),
    ("lsh-512", "lsh-512", (13, 520, 1500)),
    ("sha3-256", "sha3-256", (13, 137, 1500)),
    ("kt128", "kt128", (100, 8200, 30000)),
    ("hight-ctr", "hight-ctr", (1, 24, 137, 1500)),
    ("hight-cmac", "hight-cmac", (1, 32)),
    *(
        (job, job, (size,))
        for job, size in [
            ("hight-key-and-block", 8),
            ("hight-cfb64-encrypt", 4096),
            ("hight-ctr-by-13", 4096),
            ("hight-ctr-by-64", 4096),
            ("hmac-lsh-256", 32),
            ("pbkdf2-lsh-256", 32000),
            ("lsh-256-by-1", 4096),
            ("lsh-256-by-13", 4096),
            ("lsh-512-by-1", 4096),
            ("sha3-256-by-1", 4096),
            ("sha3-256-by-13", 4096),
            ("kt128-by-4096", 1 << 20),
        ]
    ),
]


def comparisons(timings: Sequence[Timing]) -> tuple[list[str], list[list[str]]]:
    return ratios(timings, COMPARISONS)


def _cycles(timing: Timing) -> float:
    return timing["cycles_per_byte"] * timing["bytes"]


def _slower_than_longer(defaults: Sequence[Timing]) -> Iterator[str]:
    for job in dict.fromkeys(t["job"] for t in defaults if not t["job"].endswith("-many")):
        row = sorted((t for t in defaults if t["job"] == job), key=lambda t: t["bytes"])
        for i, short in enumerate(row[:-1]):
            long = min(row[i + 1 :], key=_cycles)
            if (ratio := _cycles(short) / _cycles(long)) > CLIFF:
                yield (
                    f"{job} of {short['bytes']:,} B takes {ratio:.2f} times as long "
                    f"as of {long['bytes']:,} B."
                )


def _slower_than_a_loop(defaults: Sequence[Timing]) -> Iterator[str]:
    for batch in (t for t in defaults if t["job"].endswith("-many")):
        loop = fastest(defaults, batch["job"].removesuffix("-many"), batch["bytes"], "backend")
        if loop and (ratio := loop["gb_s"] / batch["gb_s"]) > TOLERANCE:
            yield (
                f"{batch['job']}: a batch of {batch['messages']} of {batch['bytes']:,} B "
                f"is {ratio - 1:.0%} behind a loop."
            )


def _slower_than_a_peer(defaults: Sequence[Timing], timings: Sequence[Timing]) -> Iterator[str]:
    for ours in defaults:
        alike = [t for t in timings if t["messages"] == ours["messages"]]
        peer = fastest(alike, ours["job"], ours["bytes"], "peer")
        if peer and (ratio := peer["gb_s"] / ours["gb_s"]) > TOLERANCE:
            yield f"{ours['job']} of {ours['bytes']:,} B is {ratio - 1:.0%} behind {peer['name']}."


def cliffs(timings: Sequence[Timing]) -> Iterator[str]:
    """A line for each place where the default is slower than its users would expect."""
    defaults = defaults_of(timings)
    yield from _slower_than_longer(defaults)
    yield from _slower_than_a_loop(defaults)
    yield from _slower_than_a_peer(defaults, timings)
