"""Both benchmarks say when a default loses."""

from gemel_bench import arm_tables, sweep, times


def timing(kind, name, gb_s):
    return {"job": "hight-ecb", "kind": kind, "name": name, "bytes": 8, "gb_s": gb_s}


def test_a_timed_default_may_be_five_percent_behind_or_lose_to_tables():
    timings = [
        timing("backend", "default", 1),
        timing("kernel", "close", 1.04),
        timing("kernel", "hight_table", 2),
        timing("peer", "theirs", 2),
    ]
    assert not list(times.behind(timings, {"hight_table"}))
    assert list(times.behind([*timings, timing("kernel", "ahead", 1.06)], {"hight_table"})) == [
        "hight-ecb of 8 B: the default is 6% behind ahead."
    ]


def swept(job, size, cycles, messages=1, name="default"):
    kind = "backend" if name == "default" else "peer"
    rates = {"cycles_per_byte": cycles / size, "gb_s": size / cycles}
    return dict(rates, job=job, kind=kind, name=name, bytes=size, messages=messages)


def test_the_sweep_names_each_kind_of_cliff():
    level = [
        swept("lsh-256", 64, 400),
        swept("lsh-256", 100, 390),
        swept("lsh-256", 100, 380, name="theirs"),
        swept("lsh-256-many", 64, 410, messages=2),
        swept("lsh-256-many", 64, 100, messages=64, name="theirs"),
    ]
    assert not list(sweep.cliffs(level))
    steep = [
        swept("lsh-256", 13, 780),
        swept("lsh-256-many", 64, 600, messages=3),
        swept("lsh-256", 64, 200, name="theirs"),
    ]
    assert list(sweep.cliffs(level + steep)) == [
        "lsh-256 of 13 B takes 2.00 times as long as of 100 B.",
        "lsh-256-many: a batch of 3 of 64 B is 50% behind a loop.",
        "lsh-256 of 64 B is 100% behind theirs.",
    ]


def figure(job, name, per_byte, default=False):
    where = {"cpu": "V2", "unit": "cycles", "kind": "kernel"}
    return dict(where, job=job, name=name, per_byte=per_byte, default=default)


def test_a_modelled_wide_default_must_also_beat_one_message_at_a_time():
    one = figure("lsh-256", "single", 4, default=True)
    assert not list(arm_tables.behind([one, figure("lsh-256-many", "wide", 2, default=True)]))
    assert not list(arm_tables.behind([one, figure("lsh-256-many", "wide", 6)]))
    assert list(arm_tables.behind([one, figure("lsh-256-many", "wide", 6, default=True)])) == [
        "lsh-256-many on V2: the default, wide, is 50% behind single."
    ]
    assert list(arm_tables.behind([one, figure("lsh-256-many", "wide", 2)])) == [
        "lsh-256-many on V2: the default, single, is 100% behind wide."
    ]
