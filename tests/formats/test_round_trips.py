import io
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from korcoref import Document, read, write
from korcoref.formats.reading import read_stream
from korcoref.formats.writing import WRITERS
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


def round_trip(document, format):
    written = WRITERS[format].dump(document, 0).encode()
    (again,) = read_stream(io.BufferedReader(io.BytesIO(written)), "file")
    return again


@pytest.mark.parametrize("format", FORMATS)
@given(documents())
def test_write_then_read_gives_the_document_back(format, document):
    again = round_trip(document, format)
    assert (again.id, again.text, spans(again)) == (document.id, document.text, spans(document))
    assert round_trip(again, format) == again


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
