"""What the benchmark reports, never how fast anything is."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from korcoref.bench import commands, hardware, measure, meters
from korcoref.bench.ratios import ratios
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


@pytest.mark.parametrize(
    ("description", "name", "instructions"),
    [
        ("model name\t: New: 2\nflags\t\t: avx2 avx512_vnni\n\n", "New: 2", ["avx512_vnni"]),
        ("model name\t: Old\nflags\t\t: avx2 avx512f\n\n", "Old", []),
        ("Features\t: fp asimddp\n", "other", ["asimddp"]),
        (None, "other", None),
    ],
)
def test_the_processor_is_named_with_its_int8_instructions(
    monkeypatch, tmp_path, description, name, instructions
):
    monkeypatch.setattr(hardware, "_CPU_INFO", tmp_path / "cpuinfo")
    monkeypatch.setattr(hardware.platform, "processor", lambda: "other")
    if description:
        (tmp_path / "cpuinfo").write_text(description)
    assert hardware.processor() == {"name": name, "int8_instructions": instructions}


def test_sharing_runs_the_command_alone_and_twice_with_no_thread_setting(monkeypatch):
    calls = []

    def run(command, env, **_):
        calls.append((command[-2:], "OMP_NUM_THREADS" in env, Path(command[4]).is_file()))
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    monkeypatch.setattr(subprocess, "run", run)
    assert commands.side_by_side("wiki", ["가" * 500], 1000)["documents"] == 20
    assert calls == [(["--model", "wiki"], False, True)] * 3


def test_first_answers_are_medians_of_turns(monkeypatch):
    seconds = iter([9, 1, 2, 7, 3, 5])
    monkeypatch.setattr(commands, "_seconds", lambda *_: next(seconds))
    assert commands.first_answers(["a", "b"]) == {"a": 3, "b": 5}


def test_models_are_set_against_wiki_and_the_peer():
    def system(speed, peak, growth=1):
        usual = {"characters_per_second": speed, "peak_megabytes": peak}
        costs = ("seconds_per_document", "megabytes_above_model")
        long = dict.fromkeys(costs, 2 * growth)
        return {"lengths": {"1": usual | dict.fromkeys(costs, 2), "10": long}}

    figures = {
        "systems": {"small": system(600, 1, 11), "wiki": system(100, 2), "peer": system(3, 10)},
        "first_answer_seconds": {"small": 2, "wiki": 8},
        "side_by_side_seconds": {"small": {"alone": 10, "beside_another": 19}},
        "training_step_seconds": {},
    }
    assert ratios(figures, ["small"], ["peer"]) == {
        "speed of small against wiki": 6,
        "speed of small against peer": 200,
        "peak memory of small against wiki": 0.5,
        "peak memory of small against peer": 0.1,
        "time of small at 10 times the length": 11,
        "memory above the model of small at 10 times the length": 11,
        "first answer of small against wiki": 0.25,
        "time of small beside another process against alone": 1.9,
    }


def test_a_slow_subject_reads_the_next_text_in_each_turn():
    entry = measure.Entry(print, {1: ["가", "나"]}, is_slow=True)
    assert [entry.texts(1, turn) for turn in range(3)] == [["가"], ["나"], ["가"]]


def test_each_thread_has_its_own_stage():
    watch = meters.Stopwatch()
    watch.clock = iter([0, 1, 11, 111]).__next__
    with ThreadPoolExecutor(1) as pool:
        watch.timed("caller", lambda: pool.submit(watch.timed("helper", int)).result())()
    assert watch.seconds == {"caller": 111, "helper": 10}


def test_long_texts_join_those_of_the_usual_length():
    texts = ["가", " ", "나" * 4, "다" * 5, "라" * 7, "마" * 90]
    assert workload(texts, 2, [3]) == {
        1: ["다" * 5, "나" * 4],
        3: ["다다다다다\n나나나나\n라라라라라라라"],
    }


@pytest.mark.parametrize(
    ("names", "cost", "rounds"), [("a", 0.125, 16), ("a", 1, 5), ("a", 10, 3), ("ab", 10, 5)]
)
def test_subjects_and_lengths_take_turns_and_a_far_longer_text_comes_last(
    monkeypatch, names, cost, rounds
):
    clock, calls = [0.0], []
    monkeypatch.setattr(meters.time, "perf_counter", lambda: clock[0])
    monkeypatch.setattr(meters, "new_process", lambda: ThreadPoolExecutor(1))

    def subject(texts):
        calls.append(texts[0])
        clock[0] += 99 if "huge" in texts[0] else cost

    def entry(name):
        texts = {1: [f"usual {name}"] * 2, 2: [f"long {name}"], 9: [f"huge {name}"]}
        return measure.Entry(lambda watch: watch.timed("network", subject), texts)

    figures = measure.measure({name: entry(name) for name in names})
    one_round = [f"{kind} {name}" for name in names for kind in ("usual", "long")]
    assert calls[len(names) :] == one_round * rounds + [f"huge {name}" for name in names]
    for name in names:
        seconds = [row["seconds_per_document"] for row in figures[name]["lengths"].values()]
        assert seconds == [cost / 2, cost, 99]


def test_work_left_on_a_gpu_counts_for_the_stage_that_started_it(monkeypatch):
    clock, queued = [0], []

    def wait_for(device):
        clock[0] += sum(queued)
        queued.clear()

    monkeypatch.setattr(meters.time, "perf_counter", lambda: clock[0])
    monkeypatch.setattr(meters.gpu, "wait_for", wait_for)
    watch = meters.Stopwatch("cuda")
    watch.timed("network", watch.timed("encoder", queued.append))(7)
    assert watch.seconds == {"network": 0, "encoder": 7}


def test_an_inner_stage_is_not_counted_twice(monkeypatch):
    monkeypatch.setattr(meters.time, "perf_counter", iter([0, 1, 11, 111]).__next__)
    watch = meters.Stopwatch()
    watch.timed("outer", watch.timed("inner", int))()
    assert watch.seconds == {"outer": 101, "inner": 10}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--systems", "absent"), "no model is named"),
        (("--documents", 0), "above 0"),
        (("--systems", "headptr", "--device", "cuda:99"), "cannot use the device"),
    ],
)
def test_bad_options_are_explained(korcoref, options, message):
    status, _, errors = korcoref("bench", "--data", "sample:dev", *options)
    assert status == 2 and message in errors
