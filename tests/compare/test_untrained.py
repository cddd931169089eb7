"""Sweeps of rows that train nothing: functions, ready models and added files."""

import json
import os
import subprocess
import sys
import tarfile
import time
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

import korcoref as package
from korcoref.corpora.sources import load_labelled
from tests.compare.sweeping import REPORTS, one_fork_server, report, rows, stamps  # noqa: F401
from tests.support import FIXTURES, ROOT, load_config, marked, write_lines

MINE = """
import sys
import korcoref
from {module}_words import WORD

@korcoref.register("{module}")
def mine(document):
    assert not document.clusters and not document.dropped_subjects and "key" not in document.extra
    starts = [n for n in range(len(document.text)) if document.text.startswith(WORD, n)]
    return document.with_clusters([[(start, start + len(WORD)) for start in starts]])
"""


@pytest.fixture
def gold(workspace):
    """A corpus with only a test file: six documents of three sources and two genres."""
    document = marked("[민수]a가 [지아]b를 봤다. [민수]a는 웃었다.")
    document = document.with_dropped_subjects([((16, 19), (0, 2))])
    documents = [
        replace(document, id=f"d{n}", extra={"genre": "ab"[n % 2], "source": n // 2, "key": 1})
        for n in range(6)
    ]
    package.write(documents, "corpus/test.jsonl")
    return documents


@pytest.fixture
def compare(korcoref, gold, workspace, monkeypatch):
    monkeypatch.syspath_prepend(workspace)
    monkeypatch.setattr("korcoref.cli.commands.compare.installed_allennlp", lambda: None)
    return lambda *arguments: korcoref("compare", "--corpus", "corpus", "--seeds", 1, *arguments)


def write_system(module, word):
    Path(f"{module}.py").write_text(MINE.format(module=module), encoding="utf-8")
    Path(f"{module}_words.py").write_text(f"WORD = {word!r}", encoding="utf-8")


def test_a_function_is_run_again_when_its_code_changes_and_only_then(compare):
    write_system("edited", "민수")
    arguments = ("--include-package", "edited", "--systems", "sieve", "sieve-people", "edited")
    status, output, errors = compare(*arguments)
    assert status == 0, errors
    assert list(rows("corpus")) == ["sieve", "sieve-people", "edited"]
    assert rows("corpus")["edited"]["conll"] == 1 and rows("corpus")["sieve"]["p"] is None
    assert '"name":"edited"' in Path(output.splitlines()[-1]).read_text("utf-8")

    first = stamps()
    Path("edited_words.py").write_text('"""Words."""\n\nWORD = "민수"  # A name.', encoding="utf-8")
    assert compare(*arguments)[0] == 0 and stamps() == first

    write_system("edited", "다")
    assert compare(*arguments, "--report-only")[0] == 0 and rows("corpus")["edited"]["outdated"]
    assert compare(*arguments)[0] == 0
    assert (rows("corpus")["edited"]["conll"], rows("corpus")["edited"]["outdated"]) == (0, False)
    assert [name for name, _ in stamps().items() - first.items()] == ["edited.text.ready"]


def test_ready_models_give_singletons_when_they_are_scored(compare, gold):
    assert compare("--systems", "rules=sieve", "--singletons", "keep", "--match", "exact")[0] == 0
    answers = package.load("sieve", singletons=True).stream(gold)
    kept = package.score(gold, answers, "exact", "keep")["conll"]
    assert kept > package.score(gold, package.load("sieve").stream(gold), "exact", "keep")["conll"]
    assert rows("corpus")["rules"]["conll"] == pytest.approx(kept, abs=1e-5)


def test_a_saved_model_that_is_given_the_gold_mentions_says_so(compare):
    config = json.dumps(load_config("baselines/sieve.jsonnet", setting="gold")).encode()
    Path("config.json").write_bytes(config)
    with tarfile.open("model.tar.gz", "w:gz") as archive:
        archive.add("config.json")
    status, _, errors = compare("--systems", "given=model.tar.gz")
    assert status == 0, errors
    assert "not text only: is given the gold" in report("corpus")["tables"][0]["rows"][0]["note"]


def test_added_files_are_seeds_answers_and_tested_by_source(compare, gold):
    package.write(gold, "all.jsonl")
    package.write([d if n % 2 else d.with_clusters([]) for n, d in enumerate(gold)], "half.jsonl")
    package.write([d.with_clusters([[m.span for m in d.mentions]]) for d in gold], "one.jsonl")
    write_lines(
        Path("lm.jsonl"), *({"id": d.id, "answer": [["민수", "민수", "철수"]]} for d in gold)
    )
    added = ("two=all.jsonl", "two=half.jsonl", "lm=lm.jsonl", "one=one.jsonl")
    arguments = [part for entry in added for part in ("--add", entry)]
    assert compare(*arguments, "--tables", 3, "--singletons", "keep", "--against", "lm")[0] == 0
    (table,) = report("corpus")["tables"]
    sieve, two, lm, one = table["rows"]
    assert (sieve["system"], two["seeds"]) == ("sieve", [1, 2])
    assert two["head"]["by_genre"] == {"a": 0.5, "b": 1} and two["dropped_subjects"]["f1"] == 1
    assert [d["conll"] for d in rows("corpus")["two"]["by_document"]] == [0.5, 1] * 3
    assert (lm["answers"]["unaligned"], lm["dropped_subjects"]["f1"]) == (6, 0)
    text = (REPORTS / "corpus.md").read_text("utf-8")
    subjects = text.split("**Dropped subjects")[1].split("\n\n")[1]
    assert "| two |" in subjects and "| lm |" not in subjects
    assert one["outcomes"]["name merged"] + one["outcomes"].get("noun merged", 0) == 6
    assert (one["head"]["p_uncorrected"], one["head"]["p"]) == (0.25, 0.75)
    assert table["units"] == 3 and table["warning"] in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--systems", "nobody"), "no model is named 'nobody'"),
        (("--systems", "e2e"), "has no train file"),
        (("--systems", "absent.jsonnet"), "absent.jsonnet"),
        (("--systems", "experiments/tables.jsonnet"), "tables.jsonnet"),
        (("--systems", "sieve=novel"), "'sieve'"),
        (("--systems", "a=novel", "a=sieve"), "two rows are named 'a'"),
        (("--systems", "novel", "--add", "novel=corpus/test.jsonl"), "a name that no system has"),
        (("--against", "nobody"), "--against"),
        (("--folds", 1), "2 or more"),
        (("--folds", 5), "too few for 5 folds"),
        (("--corpus", "nowhere"), "nowhere"),
    ],
)
def test_bad_arguments_are_refused_before_any_run(compare, arguments, cause):
    status, _, errors = compare(*arguments)
    assert status == 2 and cause in errors.splitlines()[-1] and not stamps()


def test_an_entry_point_needs_no_flag_or_torch_and_ends_with_its_sweep(workspace):
    Path("site/slow-1.dist-info").mkdir(parents=True)
    Path("site/slow-1.dist-info/METADATA").write_text("Name: slow\nVersion: 1\n")
    Path("site/slow-1.dist-info/entry_points.txt").write_text("[korcoref.systems]\nslow = slow:f\n")
    Path("site/slow.py").write_text(
        "import os, pathlib, sys, time\n"
        "def f(document):\n"
        "    assert not {'torch', 'allennlp'} & set(sys.modules)\n"
        "    pathlib.Path(f'{os.getpid()}.pid').touch()\n"
        "    time.sleep(600)\n"
    )
    command = [sys.executable, "-m", "korcoref", "compare", "--systems", "slow"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(["site", str(ROOT)])}
    with subprocess.Popen(command, env=environment) as sweep:
        while not (started := list(workspace.glob("*.pid"))):
            assert sweep.poll() is None
            time.sleep(0.02)
        run = psutil.Process(int(started[0].stem))
        sweep.kill()
    while run.is_running() and run.status() != psutil.STATUS_ZOMBIE:
        time.sleep(0.02)


def test_a_record_of_version_1_makes_its_report(workspace, korcoref):
    record = json.loads((FIXTURES / "record-v1.json").read_bytes())
    (REPORTS / "records/sample").mkdir(parents=True)
    write_lines(REPORTS / "records/sample/c2f+pairs.text.1.json", record)
    assert korcoref("compare", "--report-only", "--systems", "c2f+pairs")[0] == 0
    row = rows()["c2f+pairs"]
    assert row["outdated"] and row["conll"] == round(record["test"]["head"]["conll"], 5)
    assert len(row["by_document"]) == len(load_labelled("sample:test"))
    for ending in (".md", ".html", ".tex", ".csv", "-tables/3.tex"):
        assert "model-labelled" in (REPORTS / f"sample{ending}").read_text("utf-8")


def test_fast_coref_gets_its_published_scores(data, workspace, korcoref):
    results = data / "golem/results/fast-coref"
    status, _, errors = korcoref(
        *("compare", "--corpus", data / "golem/data/gold_annotations/korean/conll", "--name", "g"),
        *("--add", f"one={results}/monolingual_models/korean/test.conll", "--report-only"),
        *("--add", f"all={results}/single_crosslingual_model/korean/test.conll"),
        *("--match", "exact", "--singletons", "keep"),
    )
    assert status == 0, errors
    assert [round(100 * row["conll"], 2) for row in rows("g").values()] == [63.95, 66.86]
    assert rows("g")["all"]["p"] >= 0.25
