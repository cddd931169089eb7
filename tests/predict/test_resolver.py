"""Inputs that break coreference tools, for every kind of model."""

import gc
import tracemalloc
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import korcoref
from korcoref.core.links import Link
from korcoref.predict.segments import link_in_segments, plan_segments
from tests.support import NEURAL_CONFIGS, SEJONG, analyse, spans, texts


@pytest.fixture(scope="module", params=["sieve", *NEURAL_CONFIGS])
def resolver(request, trained):
    return korcoref.load("sieve" if request.param == "sieve" else trained(request.param))


@pytest.mark.parametrize("text", ["", " \n", "네", "그는.", "…", "\u200b", "\ufeff\x00"])
def test_a_text_with_nothing_to_link(resolver, text):
    found = resolver(text)
    assert (found.text, found.clusters) == (text, ())


@given(
    st.lists(
        st.sampled_from(["민수가 ", "그는", "왔다.", "\r\n", "난", "“", "\u200b"])
        | st.text(st.characters(), max_size=3),
        max_size=14,
    )
)
def test_mentions_are_distinct_slices_of_any_text(resolver, parts):
    found = resolver(text := "".join(parts))
    assert all(
        m.text == text[m.start : m.end] and m.text.strip("\u200b").strip() for m in found.mentions
    )
    assert len({m.span for m in found.mentions}) == len(found.mentions)
    assert isinstance(found.resolved(), str)


def test_decomposed_text_gives_the_same_clusters(resolver):
    text = f"😀{SEJONG}"
    found = resolver(unicodedata.normalize("NFD", text))
    assert [[unicodedata.normalize("NFC", t) for t in c] for c in texts(found)] == texts(
        resolver(text)
    )


def test_a_text_gets_the_same_clusters_in_any_batch(resolver):
    batch = list(resolver.stream([SEJONG * 30, SEJONG, ""]))
    assert batch[1] == resolver(SEJONG) and batch[2].text == ""


def test_streaming_is_lazy_and_memory_levels_off():
    resolver = korcoref.load("sieve")
    results = resolver.stream(f"민수{n}가 왔다. 그는 {n}번 웃었다." for n in range(10**9))

    def held_after(count):
        for _ in range(count):
            next(results)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        before, after = held_after(200), held_after(1800)
    finally:
        tracemalloc.stop()
    assert after - before < 100_000


@pytest.mark.parametrize("name", ["sieve", NEURAL_CONFIGS[1]])
def test_a_very_long_text_is_covered_to_its_end(trained, name):
    sentence = "민수가 왔다. 그는 웃었다. "
    found = korcoref.load(name if name == "sieve" else trained(name))(sentence * 5000)
    assert max(mention.start for mention in found.mentions) >= len(sentence) * 4999


def test_a_network_never_sees_more_than_a_segment_and_names_bridge_them():
    text = analyse("김민수가 왔다. " + "비가 내렸다. " * 40 + "김민수는 갔다.")
    sizes = []

    def find_only(part):
        sizes.append(len(part))
        return [Link((head, head), None) for head in part.heads]

    links = [link for link in link_in_segments(find_only, text, size=64) if link.antecedent]
    assert [(text.key(*link.mention), link.antecedent) for link in links] == [("김민수", (0, 0))]
    assert len(sizes) > 3 and max(sizes) <= 64


@pytest.mark.parametrize("source", ["비가 내렸다. " * 50, "비와 " * 150])
def test_segments_cover_a_text_even_without_sentence_breaks(source):
    text = analyse(source)
    assert [p for part in plan_segments(text, 64) for p in part] == list(range(len(text)))
    assert {p for part in plan_segments(text, 64, 8) for p in part} == set(range(len(text)))


def test_a_threshold_keeps_the_surer_links(trained):
    def links(threshold):
        found = korcoref.load(trained(NEURAL_CONFIGS[1]), threshold=threshold)(SEJONG * 3)
        return {m.span: m.confidence for m in found.mentions if m.antecedent}

    every = links(0)
    middle = sorted(set(every.values()))[len(set(every.values())) // 2] - 0.0005
    assert links(middle) == {span: c for span, c in every.items() if c > middle} != every


def test_wrong_arguments_are_explained():
    with pytest.raises(korcoref.InputError, match=r"use .*sieve"):
        korcoref.load("wikki")
    with pytest.raises(korcoref.InputError, match="from 0 to 1"):
        korcoref.load("sieve", threshold=50)
    with pytest.raises(TypeError, match="stream"):
        korcoref.load("sieve")(["민수", "영희"])
    assert spans(korcoref.load("sieve")("민수가 왔다. 그는 갔다.", mentions=[])) == []


def test_each_predicate_of_a_long_text_gets_its_subject_once_and_is_no_name():
    text = analyse("민수가 왔다. 김철수였다. " * 40)

    def subjects(part):
        last = part.heads[-1]
        return [Link((h, h), (last, last), is_dropped_subject=True) for h in part.heads]

    links = link_in_segments(subjects, text, size=64)
    assert [link.mention for link in links] == [(head, head) for head in text.heads]
    assert all(link.is_dropped_subject and link.antecedent[1] in text.heads for link in links)


def test_a_resolver_rewrites_the_last_turn_of_a_chat():
    turns = ["세종대왕은 왕이야.", "그는 언제 태어났어?"]
    messages = [{"role": "user", "content": turn} for turn in turns]
    assert korcoref.load("sieve").last_turn(messages) == "세종대왕은 언제 태어났어?"
