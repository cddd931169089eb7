import json
from xml.etree import ElementTree

import pytest

from korcoref import Document, InputError
from tests.formats.samples import CLUSTERS, REGIONS, TASK, region, relation
from tests.support import texts, write_lines


def test_predictions_fit_the_labelling_config(korcoref, tmp_path):
    record = {
        "text": "😀민수가 왔다.\r\n그는 웃었다. 갔다.",
        "url": "x",
        "clusters": [[[1, 3], [10, 11]]],
    }
    record["dropped_subjects"] = [{"predicate": [18, 20], "antecedent": [10, 11]}]
    path = write_lines(tmp_path / "in", record, {"text": "네"})
    assert korcoref("convert", path, "--to", "label-studio", "-o", tmp_path / "tasks.json")[0] == 0
    task, unlabelled = json.loads((tmp_path / "tasks.json").read_bytes())
    assert task["data"] == {"id": "1", "text": record["text"], "url": "x"}
    assert task["predictions"][0]["result"] == [
        region("r0", 1, 3, "민수"),
        region("r1", 10, 11, "그"),
        region("r2", 18, 20, "갔다", "Predicate"),
        *(relation(*pair) | {"labels": []} for pair in [("r1", "r0"), ("r2", "r1")]),
    ]
    assert unlabelled == {"data": {"id": "2", "text": "네"}}
    config = ElementTree.parse(tmp_path / "tasks.config.xml")
    assert config.find("Labels").attrib == {
        "name": "label",
        "toName": config.find("Text").get("name"),
    }
    assert [label.get("value") for label in config.iter("Label")] == ["Mention", "Predicate"]


def test_the_last_submitted_annotation_is_read(load, caplog):
    annotations = [{"result": []}, {"result": REGIONS}, {"result": [], "was_cancelled": True}]
    document = load([TASK | {"annotations": annotations, "predictions": [7]}])
    assert (document.id, texts(document)) == ("5", CLUSTERS)
    assert "1 further annotation(s)" in caplog.text
    annotations[0]["ground_truth"] = True
    assert texts(load([TASK | {"annotations": annotations}])) == []


def test_uncorrected_predictions_are_not_taken_for_labels(load, caplog):
    assert not load([TASK | {"annotations": [], "predictions": [{"result": REGIONS}]}]).annotated
    assert "1 task(s) without an annotation" in caplog.text


def annotated(text, *result):
    return [{"data": {"text": text}, "annotations": [{"result": result}]}]


def test_regions_as_people_draw_them(load, caplog):
    regions = [
        region("a", 0, 4, "김\\n민수", "Noun"),
        region("b", 5, 7, " 그"),
        region("c", 9, 11, "갔다", "Predicate"),
    ]
    regions += [relation("a", "b"), relation("b", "a"), relation("a", "c"), relation("a", "gone")]
    document = load(annotated("김\n민수, 그는 갔다", *regions))
    assert texts(document) == [["김\n민수", "그"]] and "1 relation(s) to no region" in caplog.text
    assert (
        document.dropped_subjects
        == Document(document.text).with_dropped_subjects([((9, 11), (0, 4))]).dropped_subjects
    )


def test_offsets_in_utf16_units_are_refused(load):
    with pytest.raises(InputError, match="must count code points"):
        load(annotated("😀민수가 왔다", region("a", 2, 4, "민수")))


def test_a_text_that_was_changed_is_not_blamed_on_utf16(load):
    with pytest.raises(InputError, match="'영희'; was the text changed"):
        load(annotated("영희가 왔다", region("a", 0, 2, "민수")))
