"""What the benchmark reports, never how fast anything is."""

import json

import pytest

from korcoref.bench import measure, meters
from korcoref.bench.table import lines
from korcoref.bench.workload import workload


def test_every_subject_is_measured_at_every_length(korcoref):
    options = ("--systems", "kiwi", "sieve", "c2f", "headptr:float32", "--lengths", 3)
    status, output, _ = korcoref("bench", "--data", "sample:dev", "--json", *options)
    figures = json.loads(output)
    assert status == 0 and figures["documents"] == 6
    for name, system in figures["systems"].items():
        assert list(system["lengths"]) == ["1", "3"]
        shares = system["lengths"]["3"]["shares"]
        assert sum(shares.values()) == pytest.approx(1, abs=0.01)
        assert (shares["encoder"] > 0) == (name not in ("kiwi", "sieve"))
    assert list(figures["training_step_seconds"]) == ["c2f"]
    assert list(lines(figures))[-1].startswith("speed of sieve against kiwi: ")


def test_long_texts_join_those_of_the_usual_length():
    texts = ["가", " ", "나" * 4, "다" * 5, "라" * 7, "마" * 90]
    assert workload(texts, 2, [3]) == {
        1: ["다" * 5, "나" * 4],
        3: ["다다다다다\n나나나나\n라라라라라라라"],
    }


@pytest.mark.parametrize(("cost", "rounds"), [(0.125, 16), (1, 5), (10, 3)])
def test_lengths_take_turns_and_a_far_longer_one_comes_last(monkeypatch, cost, rounds):
    clock, calls = [0.0], []
    monkeypatch.setattr(meters.time, "perf_counter", lambda: clock[0])

    def subject(texts):
        calls.append(texts[0])
        clock[0] += 99 if texts == ["huge"] else cost

    texts = {1: ["usual"] * 2, 2: ["long"], 9: ["huge"]}
    figures = measure.measure(lambda watch: watch.timed("network", subject), texts)["lengths"]
    assert calls[1:] == ["usual", "long"] * rounds + ["huge"]
    assert [own["seconds_per_document"] for own in figures.values()] == [cost / 2, cost, 99]


def test_an_inner_stage_is_not_counted_twice(monkeypatch):
    monkeypatch.setattr(meters.time, "perf_counter", iter([0, 1, 11, 111]).__next__)
    watch = meters.Stopwatch()
    watch.timed("outer", watch.timed("inner", int))()
    assert watch.seconds == {"outer": 101, "inner": 10}


@pytest.mark.parametrize(
    ("options", "message"),
    [(("--systems", "absent"), "no model is named"), (("--documents", 0), "above 0")],
)
def test_bad_options_are_explained(korcoref, options, message):
    status, _, errors = korcoref("bench", "--data", "sample:dev", *options)
    assert status == 2 and message in errors
