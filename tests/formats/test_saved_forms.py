"""Files as people save them give the clean file's result."""

import gzip
import json
import unicodedata

import pytest

from korcoref import InputError, read
from tests.formats.samples import FILES, JSONL
from tests.support import texts

FORMS = {
    "bom": lambda s: s.encode("utf-8-sig"),
    "utf-16": lambda s: s.encode("utf-16"),
    "utf-16-be-bare": lambda s: s.encode("utf-16-be"),
    "utf-16-le-bare": lambda s: s.encode("utf-16-le"),
    "cp949": lambda s: s.encode("cp949"),
    "euc-kr": lambda s: s.encode("euc-kr"),
    "crlf": lambda s: s.replace("\n", "\r\n").encode(),
    "cr": lambda s: s.replace("\n", "\r").encode(),
    "blank-lines": lambda s: f"\n \n{s}\n\n".encode(),
    "no-last-newline": lambda s: s.rstrip().encode(),
    "gzip": lambda s: gzip.compress(s.encode()),
    "gzip-cp949": lambda s: gzip.compress(s.encode("cp949")),
}


def load(tmp_path, content, name="내 자료.DAT"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read(tmp_path / name))


@pytest.mark.parametrize("format", FILES)
@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_each_format(tmp_path, format, form):
    assert load(tmp_path, FORMS[form](FILES[format])) == load(tmp_path, FILES[format])


@pytest.mark.parametrize("form", ["bom", "utf-16", "utf-16-le-bare", "cp949", "gzip"])
def test_plain_text(tmp_path, form):
    text = "[속보] 민수가  왔다.\r\n그는 웃었다."
    assert [d.text for d in load(tmp_path, FORMS[form](text))] == [text]


@pytest.mark.parametrize("format", FILES)
def test_decomposed_hangul(tmp_path, format):
    (document,) = load(tmp_path, unicodedata.normalize("NFD", FILES[format]))
    composed = [[unicodedata.normalize("NFC", text) for text in c] for c in texts(document)]
    assert composed == texts(load(tmp_path, FILES[format])[0])


def test_offsets_into_decomposed_text_are_taken_as_they_are(tmp_path):
    record = {"text": unicodedata.normalize("NFD", "민수가 왔다"), "clusters": [[[0, 5]]]}
    assert load(tmp_path, json.dumps(record))[0].mentions[0].span == (0, 5)


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_in_place_of_lines(tmp_path, indent):
    assert load(tmp_path, json.dumps([JSONL] * 2, indent=indent)) == load(
        tmp_path, FILES["jsonl"] * 2
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": "\xff\xfe"}', "not valid in the file's encoding"),
        (b'{"text": ', "not valid JSON"),
        (b"nonsense", "not valid JSON"),
        (b'{"txet": "a"}', "no 'text' key"),
        (b'{"text": 3}', "must be a string"),
        (b"7", "expected an object"),
        (b'{"text": "a", "clusters": [[[0, 9]]]}', "outside the text"),
        (b'{"text": "ab", "clusters": [[{"start": 0, "end": 1, "text": "b"}]]}', "given as 'b'"),
        (b'{"text": "a", "x": ' + b"[" * 500 + b"]" * 500 + b"}", "nested"),
        (b'{"text": "a", "x": ' + b"[" * 100_000, "nested"),
    ],
    ids=lambda value: str(value)[:24],
)
@pytest.mark.parametrize("position", [0, 1, 2])
def test_a_bad_line_is_named_and_loses_no_other(tmp_path, line, cause, position):
    lines = [FILES["jsonl"].strip().encode()] * 2
    lines.insert(position, line)
    (path := tmp_path / "in").write_bytes(b"\n".join(lines))
    errors = []
    assert len(list(read(path, on_error=errors.append))) == 2
    assert [(e.file, e.line) for e in errors] == [(str(path), position + 1)]
    assert cause in errors[0].cause


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(b"abc" * 999)[:-12], "damaged gzip"),
        (b"PK\x03\x04....", "zip"),
        ("café au lait".encode("latin-1"), "save the file as UTF-8"),
        (gzip.compress(b"a" * 10_000_001), "limit"),
    ],
    ids=["cut", "zip", "latin", "long"],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        load(tmp_path, content)


def test_a_mention_may_be_decomposed_where_its_text_is_not(tmp_path):
    mention = {"start": 0, "end": 2, "text": unicodedata.normalize("NFD", "민수")}
    (document,) = load(tmp_path, json.dumps({"text": "민수가 왔다", "clusters": [[mention]]}))
    assert texts(document) == [["민수"]]


def test_decomposed_morphemes_make_the_same_text(tmp_path):
    (document,) = load(tmp_path, unicodedata.normalize("NFD", FILES["jsonlines"]))
    assert document.text == load(tmp_path, FILES["jsonlines"])[0].text
