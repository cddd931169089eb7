import pytest

from tests.support import texts


@pytest.mark.parametrize(
    ("form", "surface"),
    [("나", "내"), ("저", "제"), ("너", "네"), ("거", "게"), ("그것", "그게"), ("누구", "누")],
)
def test_the_offsets_of_a_contraction_decide(load, form, surface):
    mention = {"form": form, "sentence_id": "s", "begin": 2, "end": 2 + len(surface)}
    entry = {
        "sentence": [{"id": "s", "form": f"아 {surface}가 왔다"}],
        "CR": [{"mention": [mention]}],
    }
    assert texts(load({"document": [entry]})) == [[surface]]


@pytest.mark.parametrize("unit", ["sentence", "paragraph", "utterance"])
def test_raw_files_keep_their_speakers(load, unit):
    turns = [("안녕.", "P1"), ("", "P1"), ("응. 왔어?", 2)]
    parts = [{"id": n, "form": form, "speaker_id": who} for n, (form, who) in enumerate(turns)]
    document = load({"document": [{"id": "d", "metadata": {"topic": "인사"}, unit: parts}]})
    assert (document.text, document.annotated) == ("안녕.\n\n응. 왔어?", False)
    assert document.speakers == ((0, 3, "P1"), (5, 11, "2"))
    assert document.extra == {"metadata": {"topic": "인사"}}


def test_a_layer_that_is_not_read_is_named(load, caplog):
    load({"document": [{"sentence": [{"id": "s", "form": "민수", "NE": [{}], "SRL": []}]}]})
    assert caplog.messages == ["in: 1 entries of the layer 'NE' left out"]
