import csv
import json
import shutil
import subprocess
import sys
import time

import pytest

import korcoref as package
from korcoref.compare.reports.comparison import Comparison, Row, Table
from korcoref.compare.reports.files import write_report
from korcoref.compare.runs.records import read_record
from korcoref.corpora.sources import load_labelled
from tests.support import FIXTURES

COMPARE = [sys.executable, "-m", "korcoref", "compare", "--threads", "1"]
RECORDS = "runs/reports/records"


def compare(*arguments):
    return subprocess.run([*COMPARE, *arguments], capture_output=True, text=True)


def report(folder, name="sample"):
    return json.loads((folder / f"runs/reports/{name}.json").read_text("utf-8"))


def stamps(folder):
    return {path.stem: path.stat().st_mtime_ns for path in (folder / RECORDS).rglob("*.json")}


def test_the_whole_comparison_runs_on_the_sample(workspace, korcoref):
    done = compare("--tables", *"3 4 5 6 7 gold plus".split(), "--seeds", "1", "2", "--jobs", "2")
    assert done.returncode == 0, done.stderr
    found = report(workspace)
    assert [len(table["rows"]) for table in found["tables"]] == [16, 2, 6, 5, 6, 4, 5]
    rows = {row["system"]: row for row in found["tables"][0]["rows"]}
    assert rows["c2f"]["seeds"] == [1, 2] and rows["c2f"]["head"]["deviation"] is not None
    assert rows["headptr-md"]["exact"] is None and rows["headptr"]["head"]["p"] is None
    ensemble = package.load(workspace / "runs/compare/sample/headptr_plus+ensemble.text.1")
    gold = load_labelled("sample:test")
    scored = package.score(gold, ensemble.stream(gold))["conll"]
    assert rows["headptr_plus+ensemble"]["head"]["conll"] == pytest.approx(scored, abs=1e-5)

    before = stamps(workspace)
    package.write(gold, workspace / "perfect.jsonl")
    assert korcoref("compare", "--seeds", 1, 2, "--add", "oracle=perfect.jsonl")[0] == 0
    added = report(workspace)["tables"][0]["rows"][-1]
    assert (added["system"], added["head"]["conll"]) == ("oracle", 1) and added["head"]["p"] < 0.01
    assert stamps(workspace) == before


def test_changes_rerun_and_one_failure_loses_no_other_run(workspace):
    for split in ("train", "dev", "test"):
        package.write(
            load_labelled(f"sample:{split}")[:4], workspace / f"내 말뭉치/{split}.conll", "conll"
        )
    arguments = (
        "--corpus",
        "내 말뭉치",
        "--tables",
        "3",
        "--seeds",
        "1",
        "--systems",
        "e2e",
        "sieve",
    )
    config = workspace / "baselines/e2e.jsonnet"
    config.write_text((good := config.read_text()).replace("'lstm'", "'ltsm'"))
    failed = compare(*arguments)
    assert failed.returncode == 1 and "'ltsm'" in failed.stderr.splitlines()[-1]
    assert [row["system"] for row in report(workspace, "내-말뭉치")["rows"]] == ["sieve"]

    first = stamps(workspace)
    config.write_text(good)
    assert compare(*arguments).returncode == 0
    second = stamps(workspace)
    assert second["sieve.text.1"] == first["sieve.text.1"] and "e2e.text.1" in second

    shutil.copy(workspace / "내 말뭉치/dev.conll", workspace / "내 말뭉치/test.conll")
    assert compare(*arguments).returncode == 0
    assert all(stamp > second[name] for name, stamp in stamps(workspace).items())


def test_a_killed_sweep_resumes_from_its_checkpoint(workspace):
    config = workspace / "baselines/e2e.jsonnet"
    config.write_text(config.read_text() + " + { trainer+: { num_epochs: 12 } }")
    arguments = ("--tables", "3", "--seeds", "1", "--systems", "e2e")
    folder = workspace / "runs/compare/sample/e2e.text.1"
    with subprocess.Popen([*COMPARE, *arguments], stderr=subprocess.DEVNULL) as sweep:
        while not (folder / "metrics_epoch_1.json").exists():
            assert sweep.poll() is None
            time.sleep(0.02)
        sweep.kill()
    first_epoch = (folder / "metrics_epoch_0.json").stat().st_mtime_ns
    assert not stamps(workspace)
    assert compare(*arguments).returncode == 0
    assert (folder / "metrics_epoch_0.json").stat().st_mtime_ns == first_epoch
    assert (folder / "metrics_epoch_11.json").exists() and stamps(workspace)


def test_a_record_of_version_1_is_reported_and_names_stay_text(tmp_path):
    record, name = read_record(FIXTURES / "record-v1.json"), "=<b>_$x$|&"
    table = Table("3", "Systems", "text", "test", [Row("a", [record]), Row(name, [record])])
    write_report(Comparison("c", "tiny", [table], {}), "a", {}, tmp_path)
    written = {path.suffix: path.read_text("utf-8") for path in tmp_path.iterdir()}
    assert f"{100 * record['test']['head']['conll']:.1f}" in written[".md"]
    assert "<b>" not in written[".html"] + written[".md"] and "<svg" in written[".html"]
    assert r"=\textless{}b\textgreater{}\_\$x\$\textbar{}\&" in written[".tex"]
    assert list(csv.DictReader(written[".csv"].splitlines()))[-1]["system"] == f"'{name}"
