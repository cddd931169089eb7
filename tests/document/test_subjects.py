import unicodedata
from dataclasses import replace

import pytest

from korcoref.document.display import render
from korcoref.document.marking import dump_coloured
from tests.support import marked

BORN = "[김구]a는 1876년에 태어났다."


def dropping(source):
    """The last mention of `a` is a predicate, whose dropped subject is the one before."""
    document = marked(source)
    *mentions, predicate = document.clusters[0]
    document = document.with_clusters([mentions] if len(mentions) > 1 else [])
    return document.with_dropped_subjects([(predicate.span, mentions[-1].span)])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (" ", "1919년 상하이로 [갔다]a."),
        (" ", "[떠났다]a."),
        (" 그러나 ", "곧 [떠났다]a."),
        (" 한편, ", "곧 [떠났다]a."),
        ("\n- ", "곧 [떠났다]a."),
        ("\n2) 그리고 ", "곧 [떠났다]a."),
        ("\n① ", "곧 [떠났다]a."),
        ("\n", "1919. 4. 13. 상하이로 [갔다]a."),
        ("\n상담원 지혜: 네, ", "곧 [떠났어요]a."),
        (" ", "“나는 간다. 너도 와라”라고 [말했다]a."),
        (" ", "그 뒤 상하이에서\n임시정부를 [이끌었다]a."),
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_where_a_subject_goes(before, after, form):
    document = dropping(unicodedata.normalize(form, BORN + before + after))
    assert document.resolved() == document.text
    expected = marked(f"{BORN}{before}김구는 {after}").text
    assert unicodedata.normalize("NFC", document.resolved(subjects=True)) == expected


def test_after_the_labels_of_a_messenger():
    document = replace(marked(BORN), text=marked(BORN).text + "\n[지혜] [오후 9:10] 곧 떠났어요")
    end = len(document.text)
    resolved = document.with_dropped_subjects([((end - 4, end), (0, 2))]).resolved(subjects=True)
    assert resolved.endswith("[지혜] [오후 9:10] 김구는 곧 떠났어요")


@pytest.mark.parametrize(
    ("source", "ending"),
    [
        ("[지민]a이 왔다. [그]a는 앉았다. 곧 [잤다]a.", "지민은 앉았다. 지민은 곧 잤다."),
        ("[제]a가 왔어요. 곧 [가요]a.", "저는 곧 가요."),
        ("[책]a을 샀다. [이 책]a은 두껍다. 값도 [비싸다]a.", "이 책은 값도 비싸다."),
        ("[지민]a이 왔다. [지민]a은 곧 [잤다]a.", "왔다. 지민은 곧 잤다."),
        ("[지민]a이 왔다. “곧 [갑니다]a.”", "왔다. “곧 갑니다.”"),
    ],
)
def test_what_is_put_back(source, ending):
    assert dropping(source).resolved(subjects=True).endswith(ending)


def test_in_a_quotation_on_request():
    document = dropping("[지민]a이 왔다. “곧 [갑니다]a.”")
    assert document.resolved(subjects=True, quotations=True).endswith("“지민은 곧 갑니다.”")


def test_a_doubtful_subject_stays_out():
    document = dropping(BORN + " 곧 [떠났다]a.")
    document = document.with_dropped_subjects([replace(*document.dropped_subjects, confidence=0.6)])
    assert document.resolved(subjects=True, threshold=0.6) != document.text
    assert document.resolved(subjects=True, threshold=0.7) == document.text


def test_the_views_show_the_name_before_the_predicate():
    document = dropping("[<김\x1b구>]a가 왔다. [그]a는 앉았다. 곧 [떠났다]a.")
    assert "∅ &lt;김\x1b구&gt;</span>떠났다" in render(document)
    assert "곧 \x1b[3;31m(∅ <김\\x1b구>)\x1b[0m 떠났다" in dump_coloured(document)
    assert "∅ 김구</span>떠났다" in render(dropping(BORN + " 곧 [떠났다]a."))
