import pytest

from tests.formats.samples import CLUSTERS, CONLL
from tests.support import texts


@pytest.mark.parametrize("name", ["my story.txt", "제 1 2 장", "chapter 1", "#1", "a (b) c"])
@pytest.mark.parametrize("separator", ["\t", " ", "   "])
def test_an_id_with_spaces_is_one_column(load, written, name, separator):
    tabbed = CONLL.replace("(d)", f"({name})").replace("d\t", f"{name}\t")
    document = load(tabbed.replace("\t", separator))
    assert (document.id, document.text, texts(document)) == (name, load(CONLL).text, CLUSTERS)
    assert written(document, "conll") == tabbed


@pytest.mark.parametrize("separator", ["\t", " "])
def test_an_id_with_spaces_needs_no_heading(load, separator):
    row = "my story.txt\t0\t0\t민수가\t-\t(0)\n\n".replace("\t", separator)
    assert texts(load(row, "conll")) == [["민수가"]]


@pytest.mark.parametrize("word", ["뉴 욕", "\u3000", "\xa0"])
def test_a_word_between_tabs_may_hold_spaces(load, written, word):
    content = CONLL.replace("\t가\t", f"\t{word}\t")
    assert load(content).text == f"민수 {word} (1)\n그 는"
    assert written(load(content), "conll") == content


@pytest.mark.parametrize("row", ["{} {}", "{}\tNNG\t{}", "1 {} NNG {}", "{} NNG * * {}"])
@pytest.mark.parametrize("heading", ["#begin document (d)\n# a comment (1)x y\n", ""])
def test_the_words_are_found_in_a_short_layout(load, row, heading):
    words = [("민수", "(0)"), ("#맛집", "(0)"), ("#", "-"), ("갔다", "-")]
    document = load(heading + "".join(row.format(*word) + "\n" for word in words), "conll")
    assert (document.text, texts(document)) == ("민수 #맛집 # 갔다", [["민수", "#맛집"]])


def test_a_hashtag_may_open_the_file(load, written):
    document = load("#맛집\t(0)\n거기\t(0)\n\n", "conll")
    assert texts(document) == texts(load(written(document, "conll"))) == [["#맛집", "거기"]]


def test_a_row_that_is_commented_out_stays_out(load):
    assert load(CONLL.replace("d\t0\t2", "#d\t0\t2")).text == "민수 가\n그 는"


@pytest.mark.parametrize(
    ("end", "warnings"), [("", 1), ("\n", 1), ("\n\n", 0), ("\n#end document", 0)]
)
def test_a_document_that_stops_inside_a_sentence(load, caplog, end, warnings):
    assert load(CONLL.removesuffix("\n\n#end document\n") + end) == load(CONLL)
    assert sum("line 7" in m and "cut short" in m for m in caplog.messages) == warnings


def test_columns_that_only_conll_holds_are_named(load, written, caplog):
    written(load(CONLL), "jsonl")
    written(tagged := load(CONLL.replace("\t(0)", "\tNNP\t(0)").replace("\t-", "\tJX\t-")), "conll")
    assert not caplog.messages
    written(tagged, "jsonl")
    assert caplog.messages == ["jsonl cannot hold CoNLL's further columns, in 1 document(s)"]


@pytest.mark.parametrize(("word", "separator"), [("", "\t"), ("뉴 욕", " ")])
def test_a_word_that_shifts_its_row_gets_a_warning(load, caplog, word, separator):
    rows = f"d|0|0|민수|NNP|(0)\nd|0|1|{word}|NNP|-\n\n"
    load(rows.replace("|", separator), "conll")
    assert "1 sentence(s) whose rows differ in width" in caplog.text


@pytest.mark.parametrize("row", ["{}\t{}", "{}\tNNG\t{}", "{} NNG * {}"])
@pytest.mark.parametrize("last", ["거기", "#거기"])
@pytest.mark.parametrize("heading", ["", "# 주석\n", "#판 2 (2024)\n#begin document (d)\n"])
def test_hashtags_before_the_first_plain_word_are_kept(load, row, last, heading):
    words = [("#맛집", "(0)"), ("#여행", "-"), (last, "(0)")]
    document = load(heading + "".join(row.format(*word) + "\n" for word in words) + "\n", "conll")
    assert (document.text, texts(document)) == (f"#맛집 #여행 {last}", [["#맛집", last]])


def test_comments_round_the_documents_are_no_document(load):
    assert load(f"# 머리말\n\n{CONLL}\n# 맺음말\n") == load(CONLL)
