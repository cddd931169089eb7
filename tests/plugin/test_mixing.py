from collections import Counter

import pytest
import torch

import korcoref
from korcoref.core import configs
from korcoref.corpora.sources import load_labelled
from korcoref.plugin.reader import CorefReader
from korcoref.systems.neural.features.markers import marker_of, with_marker
from tests.support import ROOT, analyse, load_config, train_in_process


def read(paths, **options):
    return [instance["examples"].metadata for instance in CorefReader(**options).read(paths)]


def test_shares_are_nested_whatever_the_order_of_the_file(tmp_path):
    korcoref.write(load_labelled("sample:train")[::-1], reversed_file := tmp_path / "a.jsonl")

    def ids(path, share):
        return {example.gold.id for example in read(path, share=share)}

    eighth, third = ids("sample:train", 1 / 8), ids("sample:train", 1 / 3)
    assert (len(eighth), len(third)) == (5, 13) and eighth < third == ids(reversed_file, 1 / 3)
    assert len(ids("sample:train", 0.001)) == 1


def test_each_source_is_drawn_by_its_weight_and_keeps_its_marker_in_windows():
    paths = ["sample:dev", "sample:test"]
    sources = {paths[0]: {"weight": 0.4, "marker": "a"}}
    drawn = read(paths, sources=sources)
    assert Counter(marker_of(example.text) for example in drawn) == {"a": 6, None: 15}
    assert len({example.gold.id for example in drawn}) == 12
    windows = [e for e in read(paths[0], sources=sources, max_window=2) if not e.is_whole]
    assert {marker_of(example.text) for example in windows} == {"a"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"share": 0}, "share is 0"),
        ({"share": 33}, "from 0 to 1"),
        ({"sources": {"sample": {}}}, "not among"),
        ({"sources": {"sample:dev": {"weight": 0}}}, "weight is 0"),
    ],
)
def test_bad_values_are_explained(options, message):
    with pytest.raises(korcoref.InputError, match=message):
        read("sample:dev", **options)


def test_a_config_trains_on_two_corpora_and_predicts_as_the_first(tmp_path):
    korcoref.write(load_labelled("sample:test"), tmp_path / "train.jsonl")
    (tmp_path / "two.jsonnet").write_text(
        f"(import '{ROOT}/experiments/headptr.jsonnet') {{ trainer+: {{ num_epochs: 1 }}, "
        f"corpora+: [{{ name: '{tmp_path}', weight: 2, marker: 'other' }}] }}"
    )
    config = configs.evaluate(tmp_path / "two.jsonnet")
    assert config["model"]["network"]["inputs"]["markers"] == ["", "other"]
    inputs = train_in_process(config, tmp_path / "run").network.inputs
    text = analyse("민수가 왔다.")
    assert torch.equal(inputs(text), inputs(with_marker(text, "")))
    assert not torch.equal(inputs(text), inputs(with_marker(text, "other")))


@pytest.mark.parametrize(
    ("corpus", "fiction", "mentions"),
    [
        ("koconovel", "", "people"),
        ("koconovel:whole", "", "people"),
        ("koconovel", "false", "all"),
        ("koconovel-like-folder", "", "all"),
        ("my-novels", "True", "people"),
    ],
)
def test_fiction_is_a_setting(corpus, fiction, mentions):
    config = load_config("baselines/sieve.jsonnet", corpus=corpus, fiction=fiction)
    assert config["model"]["rules"]["mentions"] == mentions


@pytest.mark.parametrize("profile", ["cpu", "paper"])
def test_every_network_has_the_same_budget(profile):
    def budget(name):
        config = load_config(name, corpus="open", profile=profile)
        trainer = config["trainer"]
        return (
            config["data_loader"]["batches_per_epoch"],
            trainer["num_epochs"],
            trainer["patience"],
        )

    names = ["experiments/headptr", "experiments/headptr_plus", "experiments/variants/split3"]
    names += ["baselines/e2e", "baselines/c2f", "baselines/c2f_plus"]
    (found,) = {budget(f"{name}.jsonnet") for name in names}
    assert found[0] * found[1] == {"cpu": 12_000, "paper": 32_900}[profile]
