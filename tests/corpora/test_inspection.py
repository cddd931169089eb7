import json
import unicodedata

import pytest

from korcoref import Document, read, write
from korcoref.corpora.inspection import inspect, parts_of

KOREAN = "민수가 왔다. 곧 갔다."


@pytest.mark.parametrize(
    ("text", "is_problem"),
    [
        ("0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 가", True),
        (KOREAN.encode("cp949").decode("latin-1"), True),
        ("Min-su came. He left.", True),
        (unicodedata.normalize("NFD", KOREAN), False),
        ("Visual Studio Code 1.95가 나왔다.", False),
        (" ", False),
    ],
)
def test_a_text_with_next_to_no_hangul_is_a_problem(tmp_path, text, is_problem):
    write([Document(KOREAN, "good"), Document(text, "odd")], tmp_path / "in.jsonl")
    _, problems = inspect(str(tmp_path / "in.jsonl"))
    assert ["'odd' has next to no Hangul" in str(p) for p in problems] == [True] * is_problem


def test_dropped_subjects_are_counted(korcoref, tmp_path):
    document = Document(KOREAN, "a").with_dropped_subjects([((10, 12), (0, 2))])
    write([document], tmp_path / "in.jsonl")
    status, output, _ = korcoref("data", "check", tmp_path / "in.jsonl", "--json")
    assert status == 0 and [r["dropped_subjects"] for r in json.loads(output).values()] == [1]


def test_a_named_corpus_is_checked_split_by_split():
    assert parts_of("open:short") == ["open:short:train", "open:short:dev", "open:short:test"]
    assert parts_of("open:unlabelled") == ["open:unlabelled"]


def test_the_encoding_and_the_column_reach_the_reader(korcoref, tmp_path):
    path = tmp_path / "in.csv"
    path.write_text("본문\n" + "".join(f"{n}시에 {KOREAN}\n" for n in range(5)), "johab")
    flags = ("--encoding", "johab", "--text-column", "본문")
    status, output, _ = korcoref("data", "check", path, "--json", *flags)
    assert status == 0 and json.loads(output)[str(path)]["documents"] == 5
    assert korcoref("data", "split", path, "-o", tmp_path / "out", *flags)[0] == 0
    assert next(read(tmp_path / "out/dev.jsonl")).text.endswith(KOREAN)
