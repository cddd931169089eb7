import json
from dataclasses import replace

import pytest

from korcoref import write
from tests.support import marked, write_lines

TALE = marked("[민수]a가 왔다. [그]a는 웃었다. 곧 갔다.", "tale-1")
NEWS = marked("[영희]a가 이겼다. [그녀]a는 울었다.", "news-1")
GOLD = [
    replace(TALE.with_dropped_subjects([((18, 21), (8, 9))]), extra={"genre": "tale"}),
    replace(NEWS, extra={"genre": "news"}),
]


@pytest.fixture
def files(tmp_path):
    write(GOLD, tmp_path / "gold.jsonl")
    write([GOLD[0], NEWS.with_clusters([])], tmp_path / "system.jsonl")
    return tmp_path / "gold.jsonl", tmp_path / "system.jsonl"


def test_dropped_subjects_genres_and_rewriting(korcoref, files):
    status, output, _ = korcoref("score", *files, "--by-genre", "--rewriting")
    assert status == 0
    assert [" ".join(line.split()) for line in output.splitlines()[8:]] == [
        "CoNLL 66.67",
        "dropped subjects 100.00 100.00 100.00",
        "(head match; singletons: drop)",
        "rewriting: precision 100.00% (1 of 1); coverage 50.00% (1 of 2)",
        "",
        "documents CoNLL subjects genre",
        "1 0.00 - news",
        "1 100.00 100.00 tale",
    ]
    found = json.loads(korcoref("score", *files, "--by-genre", "--rewriting", "--json")[1])
    assert (found["genres"]["news"]["conll"], found["dropped_subjects"]["f1"]) == (0, 1)
    assert found["rewriting"]["coverage"] == 0.5


def test_a_language_models_answers(korcoref, files):
    write_lines(
        files[1],
        {"id": "news-1", "answer": [["영희", "그녀", "철수"]]},
        {"id": "tale-1", "answer": "[민수](#1)가 왔다. [그](#1)는 웃었다."},
    )
    assert json.loads(korcoref("score", *files, "--json")[1])["conll"] == 1
    assert "answers: 0 of 2 unreadable; 1 of 5 mentions not aligned" in korcoref("score", *files)[1]


def test_the_error_page_never_takes_the_place_of_data(korcoref, files, tmp_path):
    assert korcoref("score", *files, "--errors", tmp_path / "errors.html")[0] == 0
    assert '"kind":"missed","type":"pronoun"' in (tmp_path / "errors.html").read_text("utf-8")
    status, _, error = korcoref("score", *files, "--errors", files[0])
    assert (status, "ends in .html" in error) == (2, True)


@pytest.mark.parametrize("record", [{"text": TALE.text, "clusters": []}, {"answer": "[]"}])
def test_ids_that_never_agree(korcoref, files, record):
    write_lines(files[1], record | {"id": "other"})
    status, output, error = korcoref("score", *files)
    assert (status, output, error.count("\n")) == (2, "", 1)
    assert "'other'" in error and "'tale-1'" in error


def test_genres_that_are_not_there(korcoref, files):
    write([TALE], files[0])
    assert "no document with a 'genre'" in korcoref("score", *files, "--by-genre")[2]


@pytest.mark.parametrize("record", [NEWS.to_dict(), {"answer": [["영희", "그녀"]]}])
@pytest.mark.parametrize("flags", [(), ("--system-encoding", "utf-8")])
def test_named_encodings(korcoref, files, record, flags):
    files[0].write_text(json.dumps(NEWS.to_dict(), ensure_ascii=False), "johab")
    files[1].write_text(json.dumps(record, ensure_ascii=False), flags[1] if flags else "johab")
    output = korcoref("score", *files, "--json", "--encoding", "johab", *flags)[1]
    assert json.loads(output)["conll"] == 1
    assert "'nope' is unknown" in korcoref("score", *files, "--system-encoding", "nope")[2]
