import pytest
import torch

from korcoref import InputError
from korcoref.encoders.transformer import WindowReader
from korcoref.training.frozen import quickest_loss
from korcoref.training.lessons import Drafter, labelled_already
from korcoref.training.student import open_student
from tests.support import FIXTURES, ROOT
from tests.training.stories import stories


def prepared(config):
    with open_student(str(ROOT / "experiments" / config)) as student:
        drafts = Drafter((student.network.encoder.split,), (), "")(stories(0, 3))
        return student.network.eval(), [lesson for _, lesson in labelled_already(drafts)]


def test_held_vectors_give_the_same_loss_and_are_encoded_once(monkeypatch):
    network, lessons = prepared("frozen.jsonnet")
    expected = network.lesson_loss(lessons[1:]).item()
    quickest_loss(network, lessons, "float32")
    monkeypatch.delattr(WindowReader, "read")
    loss = quickest_loss(network, lessons, "float32")(lessons[1:])
    assert loss.item() == pytest.approx(expected, rel=1e-3) and loss.requires_grad


def test_a_tuned_encoder_is_trained_through():
    network, lessons = prepared("small.jsonnet")
    quickest_loss(network, lessons, "int8")(lessons).backward()
    assert network.encoder.embedded.get_input_embeddings().weight.grad.any()


def test_the_top_layers_are_tuned_as_through_the_whole_encoder(tmp_path):
    config = tmp_path / "top.jsonnet"
    top = "{model+: {network+: {encoder+: {adapter_layers: 1}}}}"
    config.write_text(f"(import '{ROOT}/experiments/general.jsonnet') + {top}")
    network, lessons = prepared(config)
    adapters = dict(network.encoder.adapters.named_parameters())
    assert adapters and all(name.startswith("encoder-layer-1-") for name in adapters)
    tuned = [weight for name, weight in adapters.items() if name.endswith("up")]
    expected = torch.autograd.grad(network.lesson_loss(lessons), tuned)
    found = torch.autograd.grad(quickest_loss(network, lessons, "float32")(lessons), tuned)
    for one, other in zip(found, expected, strict=True):
        assert (one - other).norm() < 0.02 * other.norm()


def test_a_student_starts_from_the_weights_that_fit(base):
    with open_student(str(base)) as student:
        trained = student.network.scorer.project.weight
    with open_student(str(ROOT / "experiments/general.jsonnet")) as student:
        student.take_weights(str(base))
        assert torch.equal(student.network.scorer.project.weight, trained)
        with pytest.raises(InputError, match="another network"):
            student.take_weights(str(FIXTURES / "package-v1"))
