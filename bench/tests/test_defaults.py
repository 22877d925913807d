"""Both benchmarks say when a default loses."""

from gemel_bench import arm_tables, times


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
