"""A saved model is read by its own inventories and its own encoder."""

import json
import subprocess
import sys

import pytest
import torch

import korcoref as package
from korcoref.saved.closing import RECORD, TrainedWith
from korcoref.saved.loading import open_saved
from korcoref.saved.package import built_in_names, write_package
from korcoref.systems.neural.registry import build_network, parse_settings
from tests.support import FIXTURES, SEJONG, load_config, spans, train_in_process

EXPECTED = json.loads((FIXTURES / "clusters-v2.json").read_text())
LATER_RELEASE = """
import json, sys
from korcoref.analysis import attributes, dependency, entities
from korcoref.korean import tags
lists = {tags: "TAGS", dependency: "LABELS", entities: "TYPES", attributes: "KINDS"}
for module, name in lists.items():
    setattr(module, name, ("NEW", *reversed(getattr(module, name))))
from korcoref.systems.sieve.passes import PASSES, Pass
known = dict(PASSES)
PASSES.clear()
PASSES.update(everything=Pass(lambda mention: True, lambda *pair: True, 9), **known)
from korcoref.systems.sieve.features import INVENTORIES
assert (INVENTORIES.passes[0], INVENTORIES.tags[0]) == ("everything", "NEW")
import korcoref
print(json.dumps([korcoref.load(path)(sys.argv[1]).to_dict() for path in sys.argv[2:]]))
"""


@pytest.mark.parametrize("name", EXPECTED)
def test_models_of_format_version_2_still_give_their_clusters(name):
    found = json.loads(json.dumps(spans(package.load(FIXTURES / name)(SEJONG))))
    assert found == EXPECTED[name] != []


def test_later_lists_shift_no_model_of_either_version():
    paths = [FIXTURES / name for name in ("archive-c2f-v1.tar.gz", "package-v1", *EXPECTED)]
    later = subprocess.check_output([sys.executable, "-c", LATER_RELEASE, SEJONG, *paths])
    assert json.loads(later) == [package.load(path)(SEJONG).to_dict() for path in paths]


def test_a_label_that_the_model_never_saw_counts_as_none():
    from korcoref.analysis.inventories import label_ids

    assert label_ids(["PER", "NEW"], ("O", "PER")) == [1, 0]


def test_an_archive_and_its_export_name_the_encoders_commit(korcoref, tmp_path, monkeypatch):
    monkeypatch.setattr("korcoref.encoders.sources.TinyRandom.revision", "a" * 40)
    config = load_config("experiments/headptr.jsonnet")
    config["data_loader"]["batches_per_epoch"] = 1
    del config["include_in_archive"]
    train_in_process(config, tmp_path / "run")
    korcoref("export", tmp_path / "run", "-o", tmp_path / "model")
    monkeypatch.setattr("korcoref.encoders.sources.TinyRandom.revision", "b" * 40)
    for path in ("run/model.tar.gz", "model"):
        with open_saved(str(tmp_path / path)) as saved:
            assert saved.network().settings.encoder.revision == "a" * 40


@pytest.mark.parametrize("name", built_in_names())
def test_a_packaged_model_names_its_encoders_commit(name):
    with open_saved(name) as saved:
        members = parse_settings(saved.description.kind, saved.description.settings)
        is_embedded = (saved.folder / "encoder").is_dir()
    assert is_embedded or all(len(each.encoder.revision) == 40 for each in members)


def test_a_missing_record_is_explained(tmp_path):
    with pytest.raises(package.InputError, match=f"{RECORD.name} is missing"):
        TrainedWith.read(tmp_path)


def test_float16_halves_the_weights_and_loads_as_float32(korcoref, tmp_path):
    for name, flags in (("full", []), ("half", ["--float16"])):
        korcoref("export", FIXTURES / "archive-v2.tar.gz", "-o", tmp_path / name, *flags)
    sizes = [(tmp_path / name / "weights.safetensors").stat().st_size for name in ("full", "half")]
    assert sizes[1] < 0.6 * sizes[0]
    with open_saved(str(tmp_path / "full")) as full, open_saved(str(tmp_path / "half")) as half:
        weights = full.network().state_dict()
        torch.testing.assert_close(half.network().state_dict(), weights, rtol=1e-3, atol=1e-4)
        with pytest.raises(package.InputError, match="too large for float16"):
            huge = {"weight": torch.tensor([1e6])}
            write_package(tmp_path / "no", full.description, huge, full.folder, float16=True)


def test_an_ensemble_refuses_a_member_that_was_trained_with_other_lists(tmp_path):
    config = load_config("experiments/variants/ensemble.jsonnet")
    member = config["model"]["network"]["members"][0]
    tags = build_network("head_pointer", member).settings.inputs.inventories.tags
    member["inputs"]["inventories"] = TrainedWith().inventories | {"tags": list(tags[::-1])}
    config["model"]["network"]["members"] = [member]
    config["trainer"]["members"] = [str(FIXTURES / "archive-v2.tar.gz")]
    with pytest.raises(package.InputError, match="other tags, labels or rules"):
        train_in_process(json.loads(json.dumps(config)), tmp_path)
