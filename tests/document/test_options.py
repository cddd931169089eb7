import pickle
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from korcoref import Document, InputError
from korcoref.document.rewriting import KINDS
from tests.support import marked

ALL_KINDS = marked(
    "[한빛전자]a의 [김민수 대표]b가 왔다. [그]b는 [자신]b을 믿는다. [이 회사]a는 크다. "
    "[김 대표]b는 갔다. [기업]a은 쉰다. [나]b는 잔다."
)


def chained(text, *links):
    """One cluster of these words, each linked to the one before with a confidence."""
    document, mentions = Document(text), []
    for word, confidence in links:
        start = text.index(word, mentions[-1].end if mentions else 0)
        antecedent = mentions[-1].span if mentions else None
        mention = document.mention(start, start + len(word))
        mentions.append(replace(mention, antecedent=antecedent, confidence=confidence))
    return document.with_clusters([mentions])


@pytest.mark.parametrize(
    ("kind", "word"), [*zip(KINDS, ["그", "나", "이 회사", "김 대표", "기업", "자신"], strict=True)]
)
def test_each_kind_alone(kind, word):
    (replacement, *_) = ALL_KINDS.resolved(kinds=[kind]).replacements
    assert ALL_KINDS.text[slice(*replacement[2:])] == word
    assert (word in ALL_KINDS.resolved()) == (kind in ("noun", "reflexive"))


def test_quotations_on_request_but_never_titles():
    document = marked("[지민]a은 “[나]a는 《[그]a》와 ‘[그]a의 봄’을 봤다”고 했다. ‘[난]a 간다.’")
    expected = "지민은 “지민은 《그》와 ‘그의 봄’을 봤다”고 했다. ‘지민은 간다.’"
    assert document.resolved(quotations=True) == expected


def test_protected_spans():
    document = marked("[지민]a이 왔다. [그]a는 웃었다. [그]a는 갔다.")
    assert document.resolved(protect=iter([(8, 15)])) == "지민이 왔다. 그는 웃었다. 지민은 갔다."


def test_annotating():
    document = marked("[김지민]a이 왔다. [그]a는 웃었다. 곧 갔다.")
    resolved = document.with_dropped_subjects([((19, 21), (9, 10))]).resolved(
        annotate=True, subjects=True
    )
    assert resolved == "김지민이 왔다. 그[김지민]는 웃었다. [김지민은] 곧 갔다."
    assert resolved.to_original(11, 14) == (9, 10)


def test_the_weakest_link_of_a_chain_decides():
    text = "김민수가 왔다. 그는 웃었다. 그가 앉았다. 그도 갔다."
    document = chained(text, ("김민수", None), ("그", 0.9), ("그", 0.4), ("그", 0.99))
    assert document.resolved(threshold=0.4).count("김민수") == 4
    assert document.resolved(threshold=0.5) == text.replace("그는", "김민수는")
    assert document.resolved(threshold=0.95) == text


def test_a_name_past_a_weak_link_serves_its_own_side():
    text = "김민수 대표가 왔다. 김 대표는 웃었다. 그는 갔다."
    links = [("김민수 대표", None), ("김 대표", 0.2), ("그", 0.9)]
    assert chained(text, *links).resolved(threshold=0.5) == text.replace("그는", "김 대표는")
    titled = chained(text.replace("김 대표", "대표"), links[0], ("대표", 0.2), links[2])
    assert titled.resolved(threshold=0.5) == titled.text


def test_the_default_threshold_stops_a_doubtful_link_but_not_a_rules():
    doubtful = chained("김민수가 왔다. 그는 웃었다.", ("김민수", None), ("그", 0.5))
    assert doubtful.resolved() == doubtful.text
    ruled = doubtful.with_clusters([[replace(m, reason="pronoun") for m in doubtful.mentions]])
    assert ruled.resolved() == "김민수가 왔다. 김민수는 웃었다."
    assert ruled.resolved(threshold=0.6) == ruled.text


def test_one_common_noun_stands_for_another_only_after_a_sure_link():
    text, changed = "첼로를 샀다. 그 악기는 컸다.", "첼로를 샀다. 첼로는 컸다."
    assert chained(text, ("첼로", None), ("그 악기", 0.9)).resolved() == changed
    likely = chained(text, ("첼로", None), ("그 악기", 0.7))
    assert likely.resolved() == text and likely.resolved(threshold=0.7) == changed


def test_a_single_word_needs_a_surer_link_than_a_longer_name():
    text = "낡은 첼로를 샀다. 그 악기는 컸다."
    assert chained(text, ("첼로", None), ("그 악기", 0.85)).resolved() == text
    longer = chained(text, ("낡은 첼로", None), ("그 악기", 0.85))
    assert longer.resolved().endswith("낡은 첼로는 컸다.")


def test_links_without_confidence_pass():
    assert marked("[지민]a이 왔다. [그]a는 갔다.").resolved(threshold=1).count("지민") == 2


def test_two_people_in_one_cluster_keep_their_own_pronouns():
    text = "박지영이 왔다. 이수진이 웃었다. 그녀는 갔다."
    document = chained(text, ("박지영", None), ("이수진", None), ("그녀", None))
    assert document.resolved().endswith("이수진은 갔다.")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"kinds": ["verb"]}, "'verb'; use one of: pronoun"),
        ({"threshold": 2}, "threshold is 2"),
        ({"protect": [(3, 999)]}, "3..999 is not inside"),
        ({"protect": (3, 5)}, "pairs, not 3"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(InputError, match=cause):
        ALL_KINDS.resolved(**options)


def test_offsets_map_both_ways():
    document = marked("[김지민]a이 왔다. [난]a 웃었다. 곧 갔다.")
    document = document.with_dropped_subjects([((18, 20), (0, 3))])
    resolved = pickle.loads(pickle.dumps(document.resolved(subjects=True)))
    assert resolved == "김지민이 왔다. 김지민은 웃었다. 김지민은 곧 갔다."
    spans = [(0, 3), (9, 10), (11, 15), (11, 16), (16, 21)]
    now = [resolved[slice(*resolved.from_original(*span))] for span in spans]
    assert now == ["김지민", "김지민은", "웃었다.", "웃었다. ", "곧 갔다."]
    assert resolved.to_original(19, 22) == (16, 16)
    assert resolved.to_original(19, 25) == (16, 17)


PIECES = [*"지민 그 는 난 이 회사 갔다 . “ ” ' ` ( ) 의 \u200b 1. :".split(), " ", " ", "\n"]


@given(st.lists(st.sampled_from(PIECES), min_size=2, max_size=25), st.data())
def test_any_links_leave_the_rest_of_the_text_as_it_was(pieces, data):
    text = "".join(pieces)
    starts = st.integers(0, len(text) - 1)
    spans = st.builds(lambda s, n: (s, min(s + n, len(text))), starts, st.integers(1, 4))
    clusters = data.draw(st.lists(st.lists(spans, max_size=4), max_size=3))
    subjects = data.draw(st.lists(st.tuples(spans, spans), max_size=2))
    document = Document(text).with_clusters(clusters).with_dropped_subjects(subjects)
    resolved = document.resolved(subjects=True, kinds=KINDS, quotations=data.draw(st.booleans()))
    changed = {i for change in resolved.replacements for i in range(*change[2:])}
    for position in set(range(len(text))) - changed:
        moved = resolved.from_original(position, position + 1)
        assert resolved[slice(*moved)] == text[position]
        assert resolved.to_original(*moved) == (position, position + 1)
    covered = "".join(text[chunk.start : chunk.end] for chunk in document.chunks(7))
    assert "".join(covered.split()) == "".join(text.split())
