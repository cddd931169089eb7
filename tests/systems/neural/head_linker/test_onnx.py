"""A head linker after `korcoref export --onnx`."""

import json
import multiprocessing
import os
import pickle
import shutil
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
import torch

import korcoref
from korcoref.analysis.analysis import Analyser
from korcoref.cli.main import main
from korcoref.corpora.sources import load_labelled
from korcoref.predict.onnx_inference import OnnxInference
from korcoref.saved.package import read_graphs
from korcoref.systems.neural.head_linker.decoding import Scores, of_text
from korcoref.training.student import open_student
from tests.support import FIXTURES, ROOT, SEJONG, marked, records, spans, write_lines

GOLD = load_labelled("sample:train")[:6]
LONG = " ".join(document.text for document in GOLD) * 12  # Several windows, and two segments.
TEXTS = [*(document.text for document in GOLD), "", "네", LONG, SEJONG]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """Trained until it knows GOLD by heart."""
    folder = tmp_path_factory.mktemp("source")
    torch.manual_seed(1)
    with open_student(str(ROOT / "experiments/small.jsonnet")) as student:
        network, texts = student.network, [Analyser()(gold) for gold in GOLD]
        optimizer = torch.optim.Adam([w for w in network.parameters() if w.requires_grad], 4e-3)
        for _ in range(60):
            optimizer.zero_grad()
            network.batch_loss(texts, GOLD).backward()
            optimizer.step()
        student.description = replace(student.description, precision="float32")
        student.save(folder)
    return folder


@pytest.fixture(scope="module")
def model(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    assert main(["export", str(source), "--onnx", "-o", str(folder), "--notice", "CC BY"]) == 0
    return folder


@pytest.fixture(scope="module")
def resolver(model):
    return korcoref.load(model, threads=2)


def test_it_gives_the_answers_of_torch(source, model, resolver):
    assert isinstance(resolver._system, OnnxInference)
    in_torch = [korcoref.load(source), korcoref.load(model, precision="float32")]
    for gold in GOLD:
        assert [spans(each(gold.text)) for each in (resolver, *in_torch)] == [spans(gold)] * 3


@pytest.mark.parametrize("text", ["비", SEJONG, SEJONG * 9], ids=len)
def test_the_graphs_compute_what_the_network_does_at_any_length(resolver, text):
    text, system = Analyser()(korcoref.Document(text)), resolver._system
    encoder, network = system.linker.encoder, system.network
    with torch.no_grad():
        vectors = network.encoder(text).numpy()
        expected = of_text(Scores(*(field.numpy() for field in network(text))), 0)
    error = encoder.encode(encoder.split(text), system.spread) - vectors
    assert np.linalg.norm(error) < 0.03 * np.linalg.norm(vectors)
    found = system.linker.score(text, encoder.split(text), vectors)
    assert found.rows.tolist() == expected.rows.tolist()
    assert np.allclose(found.mention, expected.mention, atol=0.2)
    for name in ("start", "antecedent", "subject"):
        assert np.allclose(*(np.exp(getattr(x, name)) for x in (found, expected)), atol=0.05)


def test_batches_and_threads_give_the_answers_of_single_calls(model, resolver):
    expected = list(map(korcoref.load(model, threads=1), TEXTS))
    assert list(resolver.stream(TEXTS)) == list(resolver.stream(TEXTS, batch_size=3)) == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(resolver, TEXTS)) == expected


def test_the_command_needs_no_torch_network_or_cache(model, tmp_path):
    program = """
import sys
def refuse(event, _):
    assert not event.startswith("socket.")
sys.addaudithook(refuse)
from korcoref.cli.main import main
assert main(sys.argv[1:]) == 0
assert not {"torch", "transformers", "huggingface_hub", "scipy", "onnx"} & sys.modules.keys()
"""
    texts = write_lines(tmp_path / "texts.jsonl", {"text": GOLD[0].text})
    homes = dict.fromkeys(("HOME", "HF_HOME", "KORCOREF_CACHE"), str(tmp_path / "empty"))
    command = [sys.executable, "-c", program, "predict", texts, "--model", model]
    done = subprocess.run(command, env=os.environ | homes, capture_output=True, cwd=ROOT, text=True)
    assert done.returncode == 0, done.stderr
    assert len(records(done.stdout)[0]["clusters"]) == len(GOLD[0].clusters)


@pytest.mark.parametrize(
    "text",
    [
        "Иван пришёл. 彼は東京で笑った。 مرحبا ᚠᚢᚦ 𝒜😀 민수가 왔다. 그는 Ελλάδα에 갔다.",
        unicodedata.normalize("NFD", SEJONG),
        "\ud800\x00\u200b 민수\ufeff가 왔다.\r\n그는 [SEP] <s> 웃었다.",
        "漢字",
    ],
    ids=["scripts", "NFD", "unreadable", "no known piece"],
)
def test_any_script_gets_valid_offsets(resolver, text):
    whole = f"{text}\n{GOLD[0].text}"
    for document in replace(resolver, singletons=True).stream([text, whole]):
        assert all(document.text[m.start : m.end] == m.text != "" for m in document.mentions)
    assert any(mention.start > len(text) for mention in document.mentions)


def test_given_mentions_are_all_kept(resolver):
    given = [mention.span for mention in GOLD[0].mentions]
    assert spans(resolver(GOLD[0].text, mentions=given)) == spans(GOLD[0])


@pytest.mark.parametrize(
    "method", sorted({"spawn", "fork"} & {*multiprocessing.get_all_start_methods()})
)
def test_it_pickles_and_works_in_a_worker_after_the_parent_has_used_threads(resolver, method):
    expected = list(resolver.stream(TEXTS))
    assert len(pickle.dumps(resolver)) < 2000
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.map_async(resolver, TEXTS).get(120) == expected


def test_it_can_be_downloaded_adapted_and_distilled(korcoref, model, resolver, tmp_path):
    from korcoref import load

    labels = ("sample:dev", "--dev", "sample:test", "--epochs", 1)
    lessons = ("--teacher", model, "sample:dev", "--updates", 2, "--batch-morphemes", 100)
    commands = {
        "download": [model],
        "adapt": ["--model", model, *labels, "--learning-rate", 1e-4],
        "distill": ["--student", model, *lessons],
    }
    for name, arguments in commands.items():
        assert korcoref(name, *arguments, "-o", tmp_path / name)[0] == 0
        made = load(tmp_path / name)
        assert isinstance(made._system, OnnxInference)
        assert json.loads((tmp_path / name / "model.json").read_bytes())["notice"] == "CC BY"
        assert spans(made(GOLD[0].text)) == spans(GOLD[0])
        weights = (folder / "weights.safetensors" for folder in (model, tmp_path / name))
        assert (len({path.read_bytes() for path in weights}) == 1) == (name == "download")


def test_a_plain_export_leaves_no_graph_of_the_model_before(korcoref, source, model, tmp_path):
    shutil.copytree(model, tmp_path / "model")
    assert korcoref("export", source, "-o", tmp_path / "model")[0] == 0
    assert read_graphs(model) and not read_graphs(tmp_path / "model")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("onnx/scorer.onnx", "scorer.onnx is damaged"),
        ("onnx/encoder.onnx", "encoder.onnx is damaged"),
        ("encoder/tokenizer.json", "missing or damaged"),
        ("weights.safetensors", "missing or damaged"),
    ],
)
@pytest.mark.parametrize("is_removed", [False, True])
def test_a_damaged_file_is_named(model, tmp_path, name, message, is_removed):
    path = shutil.copytree(model, tmp_path / "model") / name
    path.unlink() if is_removed else path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(korcoref.InputError, match=message):
        korcoref.load(tmp_path / "model")


@pytest.mark.parametrize("precision", ["int8", "float32"])
def test_a_stored_export_with_a_roberta_gives_its_answers(precision):
    expected = marked("[민수]a가 [영희]b를 만났다. [그]a는 [그녀]b를 불렀다. 곧 웃었다.")
    found = korcoref.load(FIXTURES / "package-v2-onnx", precision=precision)(expected.text)
    assert spans(found) == spans(expected)
    (subject,) = found.dropped_subjects
    assert (subject.predicate.text, subject.antecedent.text) == ("웃었다", "그")


def test_another_network_is_refused(korcoref, tmp_path):
    status, _, errors = korcoref("export", FIXTURES / "package-v2", "--onnx", "-o", tmp_path / "x")
    assert status == 2 and "needs a head_linker" in errors and not (tmp_path / "x").exists()
