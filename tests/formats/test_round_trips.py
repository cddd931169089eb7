import datetime
import io
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from korcoref import Document, InputError, Mention, read, write
from korcoref.formats.reading import Options, read_stream
from korcoref.formats.writing import WRITERS
from tests.formats.samples import ud_errors
from tests.support import marked, spans

FORMATS = ["jsonl", "jsonlines", "conll", "conllu"]
AWKWARD = [
    "민수",
    "그는",
    "(1)",
    "#",
    "_",
    "-",
    "a/NNG",
    "\\s",
    "|",
    "😀",
    "한",
    "\u200b",
    "=",
    '"',
    "Spaces=,",
]
GAPS = [" ", "", "\n", "\r\n", "\t", "  ", "\u3000", "\u2028", "\x1c"]
words = st.sampled_from(AWKWARD) | st.text(
    st.characters(exclude_categories=["Cs", "Z", "Cc"]), min_size=1, max_size=3
)


@st.composite
def documents(draw):
    text, edges = draw(st.sampled_from(GAPS)), []
    for word in draw(st.lists(words, min_size=1, max_size=8)):
        edges.append((len(text), len(text + word)))
        text += word + draw(st.sampled_from(GAPS))
    # Mentions nest or stand apart, as brackets need.
    possible = [*edges, *((edges[0][0], end) for _, end in edges[1:])]
    clusters = draw(
        st.lists(st.lists(st.sampled_from(possible), min_size=1, unique=True), max_size=3)
    )
    return Document(
        text, draw(st.sampled_from(["a", "a_0", "a_12", "문서 (1)", "#x"]))
    ).with_clusters(clusters)


@st.composite
def documents_with_subjects(draw, most=3):
    """Each word is a mention of one entity, a predicate, an antecedent alone, or nothing."""
    document = draw(documents())
    words = draw(st.permutations([m.span() for m in re.finditer(r"\S+", document.text)]))
    size = draw(st.sampled_from([0, 2, 3])) * (len(words) > 3)
    cluster, (alone, *others) = sorted(words[:size]), words[size:]
    pairs = []
    for predicate in others[: draw(st.integers(0, most))]:
        nearest = [*cluster[:1], *(span for span in cluster if span < predicate)][-1:]
        pairs.append((predicate, draw(st.sampled_from([alone, *nearest]))))
    return document.with_clusters([cluster]).with_dropped_subjects(pairs)


cells = st.lists(
    st.sampled_from([*GAPS, *'",;|\\\0가', "007", "_x0041_", "😀", "#N/A", "text"]), max_size=4
).map("".join)


def subjects(document):
    return [(s.predicate.span, s.antecedent.span) for s in document.dropped_subjects]


def round_trip(document, format):
    writer = WRITERS[format]
    written = (writer.opening + writer.dump(document, 0) + writer.closing).encode()
    (again,) = read_stream(
        io.BufferedReader(io.BytesIO(written)), "file", Options(encoding="utf-8")
    )
    return again


@pytest.mark.parametrize("format", FORMATS)
@given(documents())
def test_write_then_read_gives_the_document_back(format, document):
    again = round_trip(document, format)
    assert (again.id, again.text, spans(again)) == (document.id, document.text, spans(document))
    assert round_trip(again, format) == again


@pytest.mark.parametrize("format", ["jsonl", "conllu", "label-studio"])
@given(documents_with_subjects())
def test_dropped_subjects_come_back(format, document):
    again = round_trip(document, format)
    assert (again.id, again.text, again.subjects_annotated) == (document.id, document.text, True)
    assert (spans(again), subjects(again)) == (spans(document), subjects(document))


@given(
    st.lists(documents_with_subjects() | documents_with_subjects(most=0), min_size=1, max_size=3)
)
def test_the_ud_validator_accepts_any_text(tmp_path_factory, documents):
    path = tmp_path_factory.getbasetemp() / "any.conllu"
    write([replace(document, id="문서") for document in documents], path, "conllu")
    assert ud_errors(path) == []


@pytest.mark.parametrize("format", ["csv", "tsv", "xlsx"])
@settings(max_examples=25)
@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=3))
def test_a_table_gives_its_cells_back(tmp_path_factory, format, rows):
    path = tmp_path_factory.getbasetemp() / f"table.{format}"
    documents = [Document(a, f"0{n}", extra={"비고": b}) for n, (a, b) in enumerate(rows)]
    write(documents, path)
    assert [(d.id, d.text, d.extra["비고"]) for d in read(path)] == [
        (d.id, d.text, d.extra["비고"]) for d in documents
    ]


@given(st.text(st.characters(), max_size=30))
def test_jsonl_holds_any_text(text):
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    assert round_trip(Document(text, "a"), "jsonl").text == text


@pytest.mark.parametrize("first", FORMATS)
@pytest.mark.parametrize("second", FORMATS)
def test_any_format_converts_to_any_other(first, second):
    document = marked("[J. K. 롤링]a은 2023. 5. 10. 서울에 왔다. [그녀]a는 웃었다.", "d")
    again = round_trip(round_trip(document, first), second)
    assert (again.text, spans(again)) == (document.text, spans(document))


def test_what_a_format_cannot_hold_is_named(tmp_path, caplog):
    write([replace(marked("[민수]a와 [그]a"), extra={"url": "x"})], tmp_path / "a", "conll")
    assert caplog.messages == ["conll cannot hold: extra keys (jsonl holds them all)"]


def test_a_failed_write_leaves_the_old_file(tmp_path):
    def broken():
        yield Document("새 글")
        raise RuntimeError

    write([Document("옛 글", "a")], path := tmp_path / "out.jsonl")
    with pytest.raises(RuntimeError):
        write(broken(), path)
    assert [d.text for d in read(path)] == ["옛 글"]
    assert list(tmp_path.iterdir()) == [path]


def test_html_and_colour_keep_text_as_text():
    document = marked('[<script>]a\x1b & ["x"]a', "<i>")
    page = WRITERS["html"].dump(document, 0)
    assert "<script>" not in page and "<i>" not in page and page.count("<mark") == 2
    assert "&lt;script&gt;" in page
    assert "\\x1b & " in WRITERS["color"].dump(document, 0)


@pytest.mark.parametrize("format", [*FORMATS, "label-studio", "csv", "xlsx"])
def test_the_values_of_a_data_frame_are_written(tmp_path, format):
    extra = {"수": np.int64(3), "값": np.arange(2), "날": datetime.date(2024, 1, 2)}
    document = Document("민수가 왔다", np.int64(7), extra=extra)
    mention = Mention(np.int32(0), np.int32(2), "민수")
    write([document.with_clusters([[mention]])], path := tmp_path / f"a.{format}", format)
    (again,) = read(path)
    assert (again.id, again.text) == ("7", document.text)
    if "conll" not in format:
        assert [str(again.extra[key]) for key in extra] == ["3", "[0, 1]", "2024-01-02"]


def test_a_value_that_json_lacks_is_named(tmp_path):
    with pytest.raises(InputError, match="the type set cannot be written"):
        write([Document("글", extra={"a": {1}})], tmp_path / "a.jsonl")
