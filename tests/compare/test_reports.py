import copy
import csv
import json

import pytest

from korcoref.compare.reports.comparison import Comparison, Row, Table
from korcoref.compare.reports.files import write_report
from korcoref.compare.reports.rows import describe, is_still_rising
from korcoref.compare.runs.records import read_record
from korcoref.scoring.evaluation import evaluate
from tests.support import FIXTURES, load_config, marked

RECORD = read_record(FIXTURES / "record-v1.json")


def written(folder, table, **options):
    paths = write_report(Comparison("c", "tiny", [table], {}, **options), "a", {}, folder)
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in paths}


def scoring(conll, **keys):
    record = copy.deepcopy(RECORD) | keys
    record["test"]["head"]["conll"] = conll
    return record


def test_names_stay_text(tmp_path):
    name = "=<b>_$x$|&"
    rows = [Row("a", [RECORD]), Row(name, [RECORD])]
    files = written(tmp_path, Table("3", "Systems", "text", "test", rows))
    assert f"{100 * RECORD['test']['head']['conll']:.1f}" in files["c.md"]
    assert "<b>" not in files["c.html"] + files["c.md"] and "<svg" in files["c.html"]
    for path in ("c.tex", "c-tables/3.tex"):
        assert r"=\textless{}b\textgreater{}\_\$x\$\textbar{}\&" in files[path]
    assert list(csv.DictReader(files["c.csv"].splitlines()))[-1]["system"] == f"'{name}"


def test_a_papers_table_has_a_label_and_the_best_in_bold(tmp_path):
    rows = [Row("a", [scoring(0.09)]), Row("b", [scoring(0.5), scoring(0.7)])]
    text = written(tmp_path, Table("3", "Table 3: systems", "text", "test", rows))["c-tables/3.tex"]
    assert r"& \textbf{60.0} $\pm$ 14.1 &" in text and "& 9.0 & ref" in text
    assert r"\label{tab:c-3}" in text and r"\caption{Systems (test" in text and "Paper" not in text


def test_one_document_has_no_interval_and_no_test(tmp_path):
    gold = marked("[민수]a가 왔다. [그]a는 웃었다.")
    answers = {"a": gold, "b": gold.with_clusters([])}
    rows = [Row(name, [{"test": evaluate([(gold, d)])}]) for name, d in answers.items()]
    files = written(tmp_path, Table("3", "Systems", "text", "test", rows), gold={"test": [gold]})
    assert "| b | outside system | – | 0.0 | – | – | – | – |" in files["c.md"]
    assert "single source" in files["c.md"] and "single source" in files["c.html"]


def test_exact_match_leaves_a_row_of_heads_blank(tmp_path):
    rows = [Row("a", [RECORD], heads_only=True), Row("b", [RECORD])]
    files = written(tmp_path, Table("3", "Systems", "text", "test", rows), match="exact")
    found = [row["conll"] for row in json.loads(files["c.json"])["rows"]]
    assert found == [None, round(RECORD["test"]["exact"]["conll"], 5)]


def test_a_learning_curve_is_a_line_for_each_system(tmp_path):
    curve = {"updates": [10, 20], "conll": [0.1, 0.2], "stopped_early": False}
    rows = [Row("a", [scoring(0.2)], share=1 / 8), Row("a", [scoring(0.4, curves=[curve])])]
    rows.append(Row("b", [scoring(0.3)], share=1 / 8))
    files = written(tmp_path, Table("curve", "Curve", "text", "test", rows, by_share=True))
    assert "| 12.5% | 100% |" in files["c.md"] and "| 20.0 | 40.0 (rising) |" in files["c.md"]
    assert r"\textbf{30.0} & --" in files["c-tables/curve.tex"]
    assert "share of the training documents</text>" in files["c.html"]
    assert [row["conll"] for row in json.loads(files["c.json"])["rows"]] == [0.4]


def test_a_runs_origin_says_how_much_it_trained_on(tmp_path):
    part, whole = (scoring(0.2, system="a", fingerprint=name) for name in ("part", "whole"))
    rows = [Row("a", [part], share=1 / 8), Row("a", [whole])]
    files = written(tmp_path, Table("curve", "Curve", "text", "test", rows, by_share=True))
    assert "| a on 12.5% | text |" in files["c.md"] and "| a | text |" in files["c.md"]


@pytest.mark.parametrize(
    ("scores", "stopped_early", "expected"),
    [
        ([0.3, 0.4, 0.5, 0.52], False, True),
        ([0.3, 0.4, 0.5, 0.503], False, False),
        ([0.3, 0.6, 0.4, 0.5], False, False),
        ([0.3, 0.4, 0.5, 0.52], True, False),
    ],
)
def test_still_rising(scores, stopped_early, expected):
    curve = {"updates": [5, 10, 15, 20], "conll": scores, "stopped_early": stopped_early}
    assert is_still_rising(curve) is expected


def test_a_row_is_named_from_its_config():
    config = load_config("experiments/headptr.jsonnet", profile="paper")
    assert describe({"config": config}) == "fine-tuned encoder, 800 units"
    assert describe(RECORD) == "frozen encoder, 8 units"
