import pytest

from korcoref.encoders.transformer import WindowReader
from korcoref.training.frozen import quickest_loss
from korcoref.training.lessons import Drafter, labelled_already
from korcoref.training.student import open_student
from tests.support import ROOT
from tests.training.stories import stories


def prepared(config):
    with open_student(str(ROOT / f"experiments/{config}.jsonnet")) as student:
        drafts = Drafter((student.network.encoder.split,), (), "")(stories(0, 3))
        return student.network.eval(), [lesson for _, lesson in labelled_already(drafts)]


def test_held_vectors_give_the_same_loss_and_are_encoded_once(monkeypatch):
    network, lessons = prepared("frozen")
    expected = network.lesson_loss(lessons[1:]).item()
    quickest_loss(network, lessons, "float32")
    monkeypatch.delattr(WindowReader, "read")
    loss = quickest_loss(network, lessons, "float32")(lessons[1:])
    assert loss.item() == pytest.approx(expected, rel=1e-3) and loss.requires_grad


def test_a_tuned_encoder_is_trained_through():
    network, lessons = prepared("small")
    quickest_loss(network, lessons, "int8")(lessons).backward()
    assert network.encoder.embedded.get_input_embeddings().weight.grad.any()
