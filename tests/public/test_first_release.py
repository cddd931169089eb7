"""A program written against the first release keeps working.

The fixtures hold what that release's docs/interface.md promised, and the configs that its
`korcoref init` wrote. Never regenerate them.
"""

import inspect
import json
import tarfile
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest

import korcoref as library
from korcoref.core import configs
from korcoref.formats.reading import READABLE
from korcoref.predict.loading import model_names
from korcoref.systems.neural.registry import parse_settings
from tests.compare.sweeping import one_fork_server, report  # noqa: F401
from tests.support import FIXTURES, records, restoring_logging

PROMISED = json.loads((FIXTURES / "interface-v1.json").read_bytes())
TEXT = "김민수가 왔다. 그는 웃었다."

READER = {
    "setting": "text",
    "file_layers": ["dependencies", "entities", "speakers"],
    "annotator": "rules",
    "max_morphemes": 100,
    "max_window": 2,
    "windows_per_document": 1,
    "windows_keep_context": True,
    "max_instances": 2,
}
FEATURES = "word_boundary morpheme_boundary dependency entity head_distance tag".split()
EVERY_NETWORK = {
    "encoder": {"name": "tiny-random", "layers": [1, -1], "fine_tune": True, "embed": True}
    | {"cache": False, "input": "morph_pos", "window": 64, "overlap": 8}
    | {"gradient_checkpointing": True},
    "inputs": {"features": dict.fromkeys(FEATURES, True), "feature_size": 4}
    | {"projection": 8, "dropout": 0.1},
    "rnn": {"cell": "gru", "size": 8, "layers": 1},
    "dropout": 0.1,
    "pairs": True,
}
SCORER = {"size": 8, "layers": 1, "feature_size": 4}
NETWORKS = {
    "head_pointer": {"pointer_size": 8, "attention": "bilinear", "mention_detection": False},
    "span_ranker": {"scorer": SCORER, "max_width": 4, "spans_per_morpheme": 0.3}
    | {"max_antecedents": 9, "span_size": 8, "coarse_to_fine": True, "rounds": 2}
    | {"genres": ["news"], "mention_loss": 1.0, "learn_names": True},
    "head_ranker": {"scorer": SCORER, "mention_size": 8, "max_starts": 4}
    | {"heads_per_morpheme": 0.2, "max_antecedents": 9, "agreement": True, "forms": True}
    | {"head_rnn": True, "sieve": "people", "fallback_passes": ["pronoun"]}
    | {"narrow_fallback": True, "name_rules": True, "learn_names": True},
}


@pytest.fixture
def old_workspace(tmp_path, monkeypatch):
    with tarfile.open(FIXTURES / "configs-v1.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)


def key_paths(value, prefix=""):
    if isinstance(value, list):
        return {path for item in value for path in key_paths(item, prefix)}
    pairs = value.items() if isinstance(value, dict) else ()
    return {p for key, item in pairs for p in (prefix + key, *key_paths(item, f"{prefix}{key}."))}


def test_names():
    assert set(PROMISED["names"]) <= set(library.__all__)
    assert set(PROMISED["models"]) <= set(model_names())
    assert set(PROMISED["readable"]) <= set(READABLE)


@pytest.mark.parametrize("name", PROMISED["calls"])
def test_arguments_keep_their_names_and_places(name):
    call, signature = PROMISED["calls"][name], inspect.signature(attrgetter(name)(library))
    is_method = "." in name
    order = list(signature.parameters)[is_method:]
    assert order[: len(call["positional"])] == call["positional"]
    signature.bind(*[None] * is_method, *call["positional"], **dict.fromkeys(call["keyword"]))
    signature.bind(*[None] * is_method, **dict.fromkeys(call["required"]))


def test_objects_keep_their_attributes_and_base_classes():
    resolver = library.load("sieve", threshold=0.5, device="cpu", precision="float32")
    document = resolver(TEXT)
    objects = [resolver, document, document.clusters[0], document.mentions[0], document.resolved()]
    objects += [library.Morpheme(0, 1, "그", "NP"), library.InputError("cause")]
    for value in objects:
        wanted = PROMISED["attributes"][type(value).__name__]
        assert [name for name in wanted if not hasattr(value, name)] == []
    for name, base in {"Cluster": tuple, "Resolved": str, "InputError": ValueError}.items():
        assert issubclass(getattr(library, name), base)


@pytest.mark.parametrize("name", PROMISED["writable"])
def test_output_formats(tmp_path, name):
    library.write([library.load("sieve")(library.Document(TEXT, "a"))], tmp_path / "out", name)
    assert "김민수" in (tmp_path / "out").read_text("utf-8")


def test_write_still_defaults_to_jsonl(tmp_path):
    library.write([library.Document(TEXT, "a")], tmp_path / "out.txt")
    assert json.loads((tmp_path / "out.txt").read_bytes())["text"] == TEXT


@pytest.mark.parametrize("command", PROMISED["commands"])
def test_commands_take_their_flags(korcoref, monkeypatch, command):
    monkeypatch.setattr(f"korcoref.cli.commands.{command.split()[0]}.run", lambda arguments: 7)
    for flag in ["", *PROMISED["commands"][command]]:
        assert korcoref(*command.split(), *flag.split())[0] == 7, flag


@pytest.mark.parametrize("command", PROMISED["printed"])
def test_printed_json_keeps_its_keys(korcoref, command):
    assert set(PROMISED["printed"][command]) <= key_paths(records(korcoref(*command.split())[1]))


@pytest.mark.parametrize("base", PROMISED["allennlp"])
def test_names_registered_with_allennlp(base):
    import_module("korcoref.plugin")
    module, _, name = base.rpartition(".")
    registered = getattr(import_module(f"allennlp.{module}"), name).list_available()
    assert set(PROMISED["allennlp"][base]) <= set(registered)


def test_a_saved_spacy_config():
    import spacy

    nlp = spacy.blank("xx")
    nlp.add_pipe("korcoref", config={"model": "sieve", "threshold": 0.0})
    doc = nlp(TEXT)
    assert doc._.coref_clusters == [[(0, 3), (9, 10)]] and len(doc.spans["coref_clusters_1"]) == 2
    assert doc._.coref_resolved == "김민수가 왔다. 김민수는 웃었다."


@pytest.mark.parametrize("kind", NETWORKS)
def test_a_config_with_every_key_trains_and_predicts(old_workspace, allennlp, kind):
    config = configs.evaluate(Path("experiments/headptr.jsonnet"))
    config["dataset_reader"] |= READER
    config["train_data_path"] = ["sample:train", "sample:test"]
    config["model"] |= {"type": kind, "network": EVERY_NETWORK | NETWORKS[kind]}
    config["model"]["metric"] = {"match": "exact", "singletons": "keep"}
    config["trainer"]["num_epochs"] = 1
    Path("mine.json").write_text(json.dumps(config))
    assert allennlp("train", "mine.json", "-s", "run")[0] == 0
    arguments = ("sample:dev", "--precision", "float32", "--output-file", "out")
    assert allennlp("predict", "run/model.tar.gz", *arguments)[0] == 0
    assert len(records(Path("out").read_text("utf-8"))) == 6


def test_the_variables_reach_the_old_configs(old_workspace, monkeypatch):
    values = {"CORPUS": "ecmt", "PROFILE": "paper", "ENCODER": "e", "SEED": "5", "SETTING": "ner"}
    for name, value in values.items():
        monkeypatch.setenv(f"KORCOREF_{name}", value)
    for path in (Path(), configs.bundled_root()):
        config = configs.evaluate(path / "experiments/headptr.jsonnet")
        encoder = config["model"]["network"]["encoder"]
        assert (config["train_data_path"], config["random_seed"]) == ("ecmt:train", 5)
        assert (encoder["name"], encoder["fine_tune"]) == ("e", True)
        assert config["dataset_reader"]["setting"] == "ner"


def test_every_old_config_is_valid_and_keeps_its_name(old_workspace):
    paths = [path for path in Path().rglob("*.jsonnet") if path.name != "tables.jsonnet"]
    assert len(paths) == 43 and set(paths) <= set(configs.bundled_files())
    Path("all.jsonnet").write_text(f"[{','.join(f'(import {str(p)!r}).model' for p in paths)}]")
    for model in configs.evaluate(Path("all.jsonnet")):
        assert model["type"] == "sieve" or parse_settings(model["type"], model["network"])


def test_compare_runs_the_old_tables(old_workspace, korcoref):
    arguments = ("--profile", "tiny", "--tables", 3, "--seeds", 1, "--systems", "sieve")
    with restoring_logging():
        assert korcoref("compare", *arguments)[0] == 0
    found = report()
    assert {"corpus", "profile", "rows", "tables", "runs", "failures"} <= found.keys()
    assert {"system", "setting", "seeds", "conll", "dev_conll"} <= found["rows"][0].keys()
    assert found["rows"][0]["system"] == "sieve" and found["rows"][0]["conll"] > 0
