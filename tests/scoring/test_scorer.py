from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from korcoref import Document, InputError, score
from korcoref.core.values import Dependency
from korcoref.formats.tokens import document_from_tokens
from korcoref.scoring.breakdown import count_outcomes
from korcoref.scoring.matching import match_mentions
from korcoref.scoring.metrics import METRICS
from tests.support import marked

LETTERS = Document("abcdefghijkl", "d")


def lettered(*clusters):
    return LETTERS.with_clusters([(ord(x) - 97, ord(x) - 96) for x in c] for c in clusters)


def conll(gold, system, **options):
    return score([gold], [system], **options)["conll"]


def test_the_worked_example_of_pradhan_et_al_2014():
    found = score([lettered("abc", "defg")], [lettered("ab", "cd", "fghi")], "exact")
    expected = {
        "muc": (0.4, 0.4),
        "bcub": (0.5, 35 / 84),
        "ceafe": (1.3 / 3, 0.65),
        "ceafm": (0.5, 4 / 7),
        "blanc": ((2 / 8 + 8 / 20) / 2, (2 / 9 + 8 / 12) / 2),
        "lea": (1 / 3, 5 / 21),
        "mentions": (6 / 8, 6 / 7),
    }
    for metric, values in expected.items():
        assert (found[metric]["precision"], found[metric]["recall"]) == pytest.approx(values)


def test_no_overlap_scores_zero():
    found = score([lettered("ab")], [lettered("cd")], "exact")
    assert [found[metric]["f1"] for metric in METRICS] == [0] * len(METRICS)


@pytest.mark.parametrize("singletons", ["keep", "drop"])
def test_equal_answers_with_singletons_score_one(singletons):
    document = marked("[민수]a가 [서울]b에서 [책]c을 샀다. [그]a는 웃었다.")
    assert conll(document, document, singletons=singletons) == 1


def test_singletons_are_dropped_on_both_sides():
    gold, system = lettered("ab", "c"), lettered("ab", "d")
    assert conll(gold, system, match="exact") == 1
    assert conll(gold, system, match="exact", singletons="keep") < 1


def test_a_missing_document_is_all_missed_and_ids_pair_exactly(caplog):
    gold = [replace(lettered("ab"), id="doc1"), replace(lettered("cd"), id="doc10")]
    found = score(gold, gold[1:], "exact")
    assert (found["muc"]["precision"], found["muc"]["recall"]) == (1, 0.5)
    assert caplog.messages[0].endswith("all missed: doc1")


@pytest.mark.parametrize(("gold_ids", "system_ids"), [("ab", "  "), ("  ", "  "), ("a ", " b")])
def test_documents_without_ids_pair_by_position(gold_ids, system_ids):
    gold, system = (
        [replace(lettered(x), id=name.strip()) for x, name in zip(("ab", "cd"), ids, strict=True)]
        for ids in (gold_ids, system_ids)
    )
    assert score(gold, iter(system), "exact")["conll"] == 1


def test_documents_without_ids_must_be_as_many():
    with pytest.raises(InputError, match="by position, but the gold has 1 and the system has 2"):
        score([lettered("ab")], [replace(lettered("ab"), id="")] * 2)


def test_ids_that_never_agree_are_an_error():
    with pytest.raises(InputError, match="system's first is 'D' and the gold's is 'd'"):
        score([lettered("ab")], [replace(lettered("ab"), id="D")])


def test_a_repeated_id_is_refused():
    with pytest.raises(InputError, match="2 documents with the id 'd'"):
        score([lettered("ab")], [lettered("ab")] * 2)


def test_head_match_ignores_modifiers_and_particles():
    gold = marked("[키가 큰 민수]a가 왔다. [그]a는 웃었다.")
    system = marked("키가 큰 [민수가]a 왔다. [그]a는 웃었다.")
    assert (conll(gold, system), conll(gold, system, match="exact")) == (1, 0.25)


def test_mentions_that_share_a_head_pair_one_to_one():
    gold = marked("[철수와 [영희]b]a가 왔다. [그들]a은 [그녀]b를 보았다.")
    system = marked("철수와 [영희]b가 왔다. 그들은 [그녀]b를 보았다.")
    assert score([gold], [system])["mentions"] == {"precision": 1, "recall": 0.5, "f1": 2 / 3}


def test_a_parse_of_the_gold_gives_the_heads_of_both():
    words = document_from_tokens("d", [["조지", "부시는", "그를"]])
    parse = (Dependency(0, 2, -1, "root"), Dependency(3, 6, 0, "flat"), Dependency(7, 9, 0, "obj"))
    gold = replace(words, dependencies=parse).with_clusters([[(0, 6), (7, 9)]])
    raw = Document(words.text, "d")
    assert conll(gold, raw.with_clusters([[(0, 2), (7, 8)]])) == 1
    assert conll(gold, raw.with_clusters([[(3, 5), (7, 8)]])) < 0.5


def test_another_spelling_of_the_text_is_aligned():
    gold = marked("[민수]a가 공부했다. [그]a는 웃었다.", "d")
    tokens = document_from_tokens(
        "d", ["민수 가 공부 하 였 다 .".split(), "그 는 웃 었 다 .".split()]
    )
    system = tokens.with_clusters([[tokens.tokens[0][:2], tokens.tokens[7][:2]]])
    assert conll(gold, system, match="exact") == 1
    with pytest.raises(InputError, match="another text"):
        conll(gold, marked("[서울]a은 크고 [거기]a엔 강이 있다.", "d"))


partitions = st.lists(st.integers(-1, 4), min_size=12, max_size=12).map(
    lambda owners: lettered(
        *([x for x, o in zip(LETTERS.text, owners, strict=True) if o == n] for n in range(5))
    )
)


@given(partitions, partitions, st.sampled_from(["keep", "drop"]))
def test_swapping_the_files_swaps_precision_and_recall(one, other, singletons):
    forward, backward = (
        score([a], [b], "exact", singletons) for a, b in ((one, other), (other, one))
    )
    for metric in set(METRICS) - {"blanc"}:  # BLANC's weights depend on which file is the gold.
        assert forward[metric]["precision"] == pytest.approx(backward[metric]["recall"])


@given(partitions, st.sampled_from(["head", "exact"]))
def test_a_file_scores_one_against_itself(document, match):
    # Twelve mentions or fewer in five clusters may be all singletons, which have no MUC links.
    if any(len(cluster) > 1 for cluster in document.clusters):
        found = score([document], [document], match)
        assert [found[metric]["f1"] for metric in METRICS] == pytest.approx([1] * len(METRICS))


def test_outcomes_by_type_and_distance():
    gold = marked("[민수]a가 [책]b을 샀다. [그]a는 [책]b을 읽었다. 영희가 왔다. [민수]a는 잤다.")
    system = marked("[민수]a가 책을 샀다. [그]a는 책을 읽었다. [영희]b가 왔다. [민수]b는 잤다.")
    assert count_outcomes(gold, match_mentions(gold, system, "head", "drop")) == {
        **{"pronoun right": 1, "noun missed": 1, "name wrong": 1, "name spurious": 1},
        **{"1 right": 1, "1 missed": 1, "2-3 wrong": 1},
    }


def test_one_cluster_of_all_mentions_is_not_faultless():
    gold = marked("[민수]a가 [책]b을 샀다. [그]a는 [책]b을 읽었다.")
    system = gold.with_clusters([gold.mentions])
    found = count_outcomes(gold, match_mentions(gold, system, "head", "drop"))
    assert found == {"pronoun right": 1, "noun right": 1, "1 right": 2, "noun merged": 1}
