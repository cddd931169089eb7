"""Encodings, formats and folders are recognised without misreading."""

import gzip
import json
from pathlib import Path

import pytest

from korcoref import InputError, read
from tests.formats.samples import CLUSTERS, CONLL, FILES
from tests.support import texts


def read_bytes(tmp_path, content, **options):
    (tmp_path / "a.txt").write_bytes(content)
    return [document.text for document in read(tmp_path / "a.txt", **options)]


@pytest.mark.parametrize("encoding", ["utf-8", "cp949"])
@pytest.mark.parametrize("length", [4094, 4095, 8191, 300_000, 2**20 - 1])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_hangul_after_much_ascii(tmp_path, encoding, length, pack):
    text = "a" * length + "민수가 왔다."
    assert read_bytes(tmp_path, pack(text.encode(encoding))) == [text]


@pytest.mark.parametrize("text", ["치킨", "책", "치킨 2\n", "a: 치킨", "짠!", "짝짝", "1: 짱"])
def test_bytes_with_two_readings_need_the_encoding(tmp_path, text):
    with pytest.raises(InputError, match="--encoding"):
        read_bytes(tmp_path, text.encode("cp949"))
    assert read_bytes(tmp_path, text.encode("cp949"), encoding="CP949") == [text]


@pytest.mark.parametrize("text", ["café", "3 × 4", "30 °", "ġŲ는", "😀", "네", "a\0b"])
def test_short_utf8(tmp_path, text):
    assert read_bytes(tmp_path, text.encode()) == [text]


@pytest.mark.parametrize("text", ["네", "민수", "똠방각하", "MZ세대"])
def test_short_cp949(tmp_path, text):
    assert read_bytes(tmp_path, text.encode("cp949")) == [text]


def test_a_named_encoding(tmp_path):
    assert read_bytes(tmp_path, "민수".encode("johab"), encoding="johab") == ["민수"]
    assert read_bytes(tmp_path, "민수".encode("utf-8-sig"), encoding="utf8") == ["민수"]
    for name, cause in [
        ("ansi", "unknown"),
        ("hex", "unknown"),
        ("utf-8", "not valid"),
        ("utf-16", "not utf-16"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_bytes(tmp_path, "민수".encode("cp949"), encoding=name)


@pytest.mark.parametrize("name", ["a.txt", "a"])
@pytest.mark.parametrize(
    "text",
    [
        "전반전 1 0 으로 앞섰다 -",
        "결과\n전반전 1 0 으로 앞섰다 (1)\n",
        "[{이름}] 님께",
        '{"이름"} 님께',
        "{\n안녕하세요\n}",
        "[\n공지\n]",
        '{"text": "값"} 을 보내세요.',
        '예:\n{"text": "값"}\n이렇게 보낸다.',
        '# 예\n{"text": "값"}',
        "# newdoc 사용법\n민수가 왔다.",
        "# Begin document review\n민수가 왔다.",
        "document : report\n민수가 왔다.",
        "1\t가\t나\t다\t라\t마\t바\t사\t아\t자",
    ],
)
def test_prose_is_text(load, text, name):
    assert load(text, name=name).text == text


@pytest.mark.parametrize(
    "text",
    [
        '{"이름": "민수"}\n위는 예다.',
        '{"text": "값"}\n위는 예다.',
        "[]",
        "한국\t1\t0\t일본\t(1)\n",
        "한국\t1\t0\t일본\t(1)\n중국\t2\t2\t호주\t(2)\n",
    ],
)
def test_a_text_file_may_open_like_data(load, text):
    assert load(text, name="a.txt").text == text


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.json"])
@pytest.mark.parametrize("format", FILES)
def test_an_opening_outweighs_the_extension(load, format, name):
    assert texts(load(FILES[format], name=name)) == texts(load(FILES[format], format))


@pytest.mark.parametrize(("name", "separator"), [("a.tsv", "\t"), ("a.txt", "  "), ("a", " ")])
def test_conll_without_its_heading(load, name, separator):
    rows = CONLL.partition("\n")[2].replace("d\t", "my story\t").replace("\t", separator)
    assert texts(load(rows, name=name)) == CLUSTERS


def test_a_folder_names_what_it_skips(tmp_path, caplog):
    skipped = [".hidden", "LICENSE", "README.md", "a.txt.bak", "a.txt.swo", "a.txt~", "~$b.xlsx"]
    for name in ["a.txt", "readme_novel.txt", "license plate.txt", *skipped]:
        (tmp_path / name).write_text("글", encoding="utf-8")
    assert [document.id for document in read(tmp_path)] == ["a", "license plate", "readme_novel"]
    (message,) = caplog.messages
    assert f"skipped {', '.join(skipped)};" in message


WORDS = ["박지훈이", "왔다", ".", "그는", "웃었다", "."]
TEXT = "박지훈이 왔다. 그는 웃었다."


@pytest.mark.parametrize(
    "beside",
    [
        {"tokens": WORDS},
        {"sentences": [WORDS[:3], WORDS[3:]]},
        {"어절": WORDS},
        {"morphs": ["박지훈", "이", "오", "았", "다"]},
        {"token_ids": [7, 8, 9, 10, 11]},
    ],
)
@pytest.mark.parametrize("cluster", [[[0, 1], [3, 4]], [[0, 0], [3, 3]], [{"start": 0, "end": 1}]])
def test_offsets_that_may_count_tokens_are_refused(load, beside, cluster):
    with pytest.raises(InputError, match="ambiguous"):
        load({"text": TEXT, "clusters": [cluster]} | beside)


def test_offsets_that_cannot_count_tokens_are_read(load, written):
    record = {"text": TEXT, "tokens": WORDS, "clusters": [[[0, 3], [9, 10]]]}
    assert texts(load(record)) == [["박지훈", "그"]]
    assert texts(load(written(load(record).with_clusters([[(0, 3)]]), "jsonl"))) == [["박지훈"]]


def test_the_text_may_be_under_another_key(load, written):
    record = {"본문": TEXT, "text": "제목"}
    document = load(record, name="a.txt", text_column="본문")
    assert json.loads(written(document, "jsonl")) == {
        "id": "1",
        "text": TEXT,
        "본문": TEXT,
        "text_2": "제목",
    }
    assert load({"본문": None}, text_column="본문").text == ""
    with pytest.raises(InputError, match=r"no '내용' key \(found: '본문'"):
        load(record, text_column="내용")


def test_a_folder_is_not_listed_again_for_each_file(tmp_path, monkeypatch):
    for number in range(30):
        (tmp_path / f"{number}.txt").write_text("글", encoding="utf-8")
    listings, listing = [], Path.iterdir
    monkeypatch.setattr(Path, "iterdir", lambda folder: listings.append(1) or listing(folder))
    assert len(list(read(tmp_path))) == 30 and len(listings) < 10


def test_what_a_mention_cannot_hold_is_named(load, caplog):
    clusters = [[{"start": 0, "end": 3, "label": "PER"}, [9, 10, "PER"]]]
    record = {"text": TEXT, "clusters": clusters, "korcoref_layers": {"srl": [[0, 3]]}}
    assert texts(load(record)) == [["박지훈", "그"]]
    assert caplog.messages == [
        "in: 1 entries of the layer 'srl' left out; 1 mention(s) lost their key 'label'; "
        "1 mention(s) lost the items after their start and end"
    ]
