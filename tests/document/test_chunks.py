import pytest

from korcoref import Document, InputError
from korcoref.document.chunks import Chunk
from tests.support import marked

NEWS = marked(
    "[한빛전자]a는 [김민수 대표]b가 세웠다.\n"
    "[그]b는 웃었고 [그]b의 직원도 웃었다. [회사]a는 부산에 있다. "
    "[이 회사]a는 크고 [한빛전자]a는 강하다. 수출도 한다."
)


def test_an_entity_is_named_at_its_first_use_unless_the_chunk_names_it():
    end = len(NEWS.text)
    document = NEWS.with_dropped_subjects([((end - 3, end - 1), (0, 4))])
    assert [(chunk.text, chunk.entities) for chunk in document.chunks(22)] == [
        ("한빛전자는 김민수 대표가 세웠다.", ("한빛전자", "김민수 대표")),
        ("김민수 대표는 웃었고 그의 직원도 웃었다.", ("김민수 대표",)),
        ("한빛전자는 부산에 있다.", ("한빛전자",)),
        ("이 회사는 크고 한빛전자는 강하다.", ("한빛전자",)),
        ("한빛전자는 수출도 한다.", ("한빛전자",)),
    ]
    assert document.chunks() == [Chunk(NEWS.text, 0, end, ("한빛전자", "김민수 대표"))]


def test_a_quotation_stays_in_a_chunk_that_starts_inside_it():
    document = marked("[지민]a이 말했다. “비가 온다. [그]a는 안 온다.”")
    last = document.chunks(12)[-1]
    assert (last.text, last.entities) == ("그는 안 온다.”", ("지민",))


def test_overlap_repeats_whole_sentences():
    document = Document("비가 온다. 눈이 온다. 해가 뜬다. 달이 뜬다.")
    assert [chunk.text for chunk in document.chunks(14, overlap=8)] == [
        "비가 온다. 눈이 온다.",
        "눈이 온다. 해가 뜬다.",
        "해가 뜬다. 달이 뜬다.",
    ]
    assert len(document.chunks(14, overlap=5)) == 2


@pytest.mark.parametrize(("size", "overlap"), [(1, 0), (5, 4), (20, 19), (40, 20), (10**12, 0)])
def test_size_counts_source_characters_and_nothing_is_lost(size, overlap):
    chunks = NEWS.chunks(size, overlap)
    assert all(0 < chunk.end - chunk.start <= size for chunk in chunks)
    assert [chunk.end for chunk in chunks] == sorted({chunk.end for chunk in chunks})
    covered = {i for chunk in chunks for i in range(chunk.start, chunk.end)}
    assert all(i in covered for i, letter in enumerate(NEWS.text) if not letter.isspace())


def test_a_long_sentence_is_cut_between_words():
    chunks = Document("아주 길고도 지루한 문장이 이어진다").chunks(8)
    assert [chunk.text for chunk in chunks] == ["아주 길고도", "지루한 문장이", "이어진다"]


def test_no_text_no_chunks():
    assert Document("").chunks() == Document(" \n").chunks() == []


@pytest.mark.parametrize(("size", "overlap"), [(0, 0), (2.5, 0), (10, 10), (10, -1)])
def test_bad_sizes(size, overlap):
    with pytest.raises(InputError, match="overlap is" if overlap else "size is"):
        NEWS.chunks(size, overlap)
