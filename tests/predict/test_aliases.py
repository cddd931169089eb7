import json
import unicodedata

import pytest

from korcoref import InputError, load
from korcoref.predict.aliases import Aliases
from tests.support import FIXTURES, marked, records, spans, texts, write_lines

ALIASES = {"한빛전자": ["한빛", "HBE"]}
TEXT = "한빛전자가 공장을 지었다. HBE는 컸다. 한빛은행이 한빛에 돈을 댔다."


def linked(document, aliases=ALIASES):
    return Aliases().extended(aliases).link(document)


@pytest.mark.parametrize("model", ["sieve", FIXTURES / "package-v1"])
def test_known_names_share_a_cluster_in_any_system(model):
    found = load(model, aliases=ALIASES)(TEXT)
    assert found == load(model)(TEXT, aliases=ALIASES)
    ends = [{mention.end for mention in cluster} for cluster in found.clusters]
    assert any(each >= {4, 18, 32} for each in ends)


@pytest.mark.parametrize(
    "word",
    "한빛 한빛은 한빛이 한빛의 한빛을 한빛과 한빛도 한빛만 한빛으로 한빛에서는 한빛에게도 한빛보다 "
    "한빛처럼 한빛까지 한빛이다. 한빛이었다 한빛입니다 한빛이라는 한빛인데 한빛측은 한빛들이 "
    "한빛으로부터 한빛이랑 ‘한빛’은 (주)한빛 한빛·누리 HBE가 HBE는 HBE로 HBE와의 HBE였다".split(),
)
def test_a_name_is_found_before_its_particles(word):
    assert texts(linked(marked(word))) in ([["한빛"]], [["HBE"]])


@pytest.mark.parametrize(
    "word",
    "한빛은행 한빛은행이 한빛도로 한빛도서관 한빛가스 한빛의원 한빛과학 한빛인쇄 한빛이미지 "
    "한빛전자공업 대한빛 한빛로직 한빛측량 한빛들판 HBEX HBE2 XHBE hbe".split(),
)
def test_a_name_is_not_found_inside_another_word(word):
    assert not linked(marked(word)).clusters


def test_clusters_are_joined_through_the_systems_own_mentions():
    document = marked("반도체 기업 한빛전자가 왔다. 이 회사는 컸다. 누리와 HBE가 갔다. 둘은 졌다.")
    document = document.with_clusters([[(0, 11), (17, 21)], [(27, 34), (40, 41)]])
    assert texts(linked(document)) == [
        ["반도체 기업 한빛전자", "이 회사", "HBE"],
        ["누리와 HBE", "둘"],
    ]
    last = linked(document).clusters[0][-1]
    assert (last.antecedent, last.reason) == ((17, 21), "alias")


def test_two_known_entities_are_parted():
    document = marked("한빛 그곳 누리 거기 HBE")
    document = document.with_clusters([[(0, 2), (3, 5), (6, 8), (9, 11)]])
    found = linked(document, ALIASES | {"누리": []})
    assert texts(found) == [["한빛", "그곳", "HBE"], ["누리", "거기"]]


def test_names_match_in_any_normal_form_and_given_mentions_stay_the_only_ones():
    resolver = load("sieve", aliases={"한빛 전자": "HBE"})
    found = resolver(unicodedata.normalize("NFD", "한빛전자가 왔다. HBE는 갔다."))
    assert [unicodedata.normalize("NFC", m.text) for m in found.mentions] == ["한빛전자", "HBE"]
    found = resolver(TEXT, mentions=[(15, 18), (30, 32)], aliases={"HBE": ["한빛"]})
    assert spans(found) == [[(15, 18), (30, 32)]]


@pytest.mark.parametrize(
    ("aliases", "message"),
    [(["한빛"], "must map"), ({"가": [" "]}, "not a name"), ({"가": "다", "나": "다"}, "given to")],
)
def test_bad_aliases_are_explained(aliases, message):
    with pytest.raises(InputError, match=message):
        load("sieve", aliases=aliases)


def test_the_command_reads_a_file(korcoref, tmp_path):
    source, table = write_lines(tmp_path / "in.jsonl", {"text": TEXT}), tmp_path / "aliases.json"
    command = ("predict", source, "--model", "sieve", "--aliases", table)
    table.write_text(json.dumps(ALIASES, ensure_ascii=False), encoding="utf-8-sig")
    assert records(korcoref(*command)[1])[0]["clusters"][0][1]["text"] == "HBE"
    table.write_text("한빛전자,한빛", encoding="utf-8")
    status, _, errors = korcoref(*command)
    assert status == 2 and "aliases.json: aliases are JSON" in errors
