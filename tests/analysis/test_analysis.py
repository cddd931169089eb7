import unicodedata
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from korcoref import Document, InputError
from korcoref.analysis.analysis import Analyser
from korcoref.analysis.features import morpheme_features
from korcoref.analysis.pairs import match_table, pair_features
from korcoref.analysis.targets import count_ceiling
from korcoref.core.values import Dependency, Labelled
from korcoref.korean.matching import Match, match
from korcoref.systems.sieve.features import INVENTORIES
from tests.support import analyse, marked


def head_ends(text):
    return [text.raw[: text.morphemes[head].end] for head in text.heads]


@pytest.mark.parametrize(
    ("text", "up_to_head"),
    [
        ("수가 왔다. 영희가 만난 사람은 바로 그", "수가 왔다. 영희가 만난 사람은 바로 그"),
        ("형철이는 갔다.", "형철이"),
        ("형철이 왔다.", "형철이"),
        ("내 동생이 왔다.", "내"),
        ("학생들은 IBM에 갔다.", "학생들"),
        ("학생들은 IBM에 갔다.", "학생들은 IBM"),
    ],
)
def test_candidate_heads(text, up_to_head):
    assert up_to_head in head_ends(analyse(text))


def test_no_head_is_empty_or_invisible():
    text = analyse("난 그게 좋다. \u200b 내가 널 봤다. 그는 의사다.\x00\ud800")
    assert [text.surface(head, head) for head in text.heads] == [
        "난",
        "그게",
        "내",
        "널",
        "그",
        "의사",
    ]


def test_decomposed_text_gets_the_same_morphemes():
    composed = analyse("😀민수가 왔다. 그는 웃었다.")
    decomposed = analyse(unicodedata.normalize("NFD", composed.raw))
    assert decomposed.forms == composed.forms
    assert decomposed.span(1, 1) == (1, 6)


@given(
    st.text(
        st.characters() | st.sampled_from("민수가 그는 왔다.\n\u200b\u1100\u1161\u11ab"),
        max_size=40,
    )
)
def test_morphemes_lie_inside_any_text(source):
    text = Analyser()(Document(source))
    assert all(0 <= m.start <= m.end <= len(source) for m in text.morphemes)
    assert [p for sentence in text.sentences for p in sentence] == list(range(len(text)))
    assert len(text.dependencies) == len(text.entities) == len(text)


def test_dependency_labels_and_entity_types():
    text = analyse("김민수 대표가 2020년에 서울대학교의 도서관을 빨리 지었다.")
    labels = [text.dependencies[word[0]] for word in text.words]
    assert labels == ["NP", "NP_SBJ", "NP_AJT", "NP_MOD", "NP_OBJ", "AP", "VP"]
    types = {text.key(text.run_starts[h], h): text.entities[h] for h in text.heads}
    assert [types[key] for key in ("김민수대표", "2020년", "서울대학교")] == ["PER", "TIME", "ORG"]


def test_head_distance_uses_the_papers_buckets():
    text = analyse("민수가 아주 빨리 뛰어서 집에 갔다")
    ids = morpheme_features(INVENTORIES)["head_distance"].ids(text)
    assert ids[text.heads].tolist() == [1, 5]


def test_a_files_layers_are_read_only_when_asked():
    document = replace(
        Document("사과가 좋다"),
        entities=(Labelled(0, 2, "OGG_ECONOMY"),),
        dependencies=(Dependency(0, 3, 1, "obj"), Dependency(4, 6, -1, "root")),
    )
    plain, asked = (
        Analyser()(document),
        Analyser(file_layers=("entities", "dependencies"))(document),
    )
    assert (plain.entities[0], plain.dependencies[0]) == ("O", "NP_SBJ")
    assert (asked.entities[0], asked.dependencies[0]) == ("ORG", "NP_OBJ")
    assert Analyser("ner")(document).given == {(0, 0): (0, 2)}
    with pytest.raises(InputError, match="use one of: text, gold, ner"):
        Analyser("all")


def test_speakers_are_found_and_turns_alternate():
    text = analyse('민수가 말했다.\n"가자."\n"싫어." 하고 영희가 대답했다.\n"왜?"')
    assert [(q.speaker, q.listener) for q in text.quotations] == [
        ("민수", "영희"),
        ("영희", "민수"),
        ("민수", "영희"),
    ]


def test_the_ceiling_counts_each_loss():
    gold = marked("[철수와 [영희]b]a가 [빨리]c [서]d울에 갔다.")
    counts = count_ceiling(Analyser()(gold), gold)
    causes = ("mentions", "shared_head", "head_not_candidate", "no_token_boundary")
    assert [counts[cause] for cause in causes] == [4, 1, 1, 1]


@pytest.mark.parametrize(
    ("one", "other", "kind"),
    [
        ("김민수", "민수", Match.SUFFIX),
        ("서울대", "서울대학교", Match.PREFIX),
        ("군산상고", "군산상업고등학교", Match.ABBREVIATION),
        ("UN", "UnitedNations", Match.ABBREVIATION),
        ("서울", "부산", Match.NONE),
    ],
)
def test_string_match(one, other, kind):
    assert match(one, other) == match(other, one) == kind


@given(st.lists(st.text("가나다", min_size=1, max_size=4), min_size=1, max_size=8))
def test_the_match_table_skips_no_pair(keys):
    rows, table = match_table(keys, INVENTORIES.matches)
    assert table[rows][:, rows].tolist() == [[match(a, b) for b in keys] for a in keys]


def test_a_pairs_string_match_does_not_depend_on_the_other_pairs():
    text = analyse("김민수가 서울대학교에 왔다. 민수는 서울대와 부산대학교를 보았다.")
    compute, everywhere = pair_features(INVENTORIES)["run_match"].compute, np.arange(len(text))
    table = compute(text, everywhere[:, None], everywhere[None])
    assert {Match.SUFFIX, Match.PREFIX} <= set(table.flat)
    for i, j in np.ndindex(table.shape):
        assert compute(text, np.array([i]), np.array([j])) == table[i, j]
