"""Encoders from a mock hub on loopback, and folders for machines with no network."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import torch
import transformers
from huggingface_hub import constants
from safetensors.torch import load_file, save

from korcoref import InputError, load
from korcoref.encoders.encoder import Encoder, EncoderSettings
from korcoref.encoders.hub import PINNED
from korcoref.encoders.pretrained import Pretrained
from korcoref.encoders.sources import find_pretrained
from tests.support import FIXTURES, ROOT, SEJONG, analyse

NAME, OLD, NEW = "mock/encoder", "a" * 40, "b" * 40


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        hub = self.server
        hub.requests.append(self.path)
        if hub.is_stalled:
            hub.released.wait(5)
            return b""
        revision, file = self.path.split("/")[-2:]
        commit = hub.main if revision == "main" else revision
        body = hub.commits.get(commit, {}).get(file, b"")
        self.send_response(200 if body else 404)
        self.send_header("X-Repo-Commit", commit)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        if not body and not hub.is_mirror:
            self.send_header("X-Error-Code", "EntryNotFound")
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def commits(tmp_path_factory):
    """The test encoder as a repository, and again with other weights."""
    folder, tiny = tmp_path_factory.mktemp("encoder"), find_pretrained("tiny-random")
    tiny.transformer(2).save_pretrained(folder)
    transformers.PreTrainedTokenizerFast(tokenizer_object=tiny.tokenizer).save_pretrained(folder)
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    moved = {name: w + 0.1 for name, w in load_file(folder / "model.safetensors").items()}
    return {OLD: files, NEW: files | {"model.safetensors": save(moved, {"format": "pt"})}}


@pytest.fixture
def hub(commits, tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        vars(server).update(
            commits=commits, main=OLD, requests=[], is_stalled=False, released=threading.Event()
        )
        server.is_mirror = False
        endpoint = f"http://127.0.0.1:{server.server_port}"
        template = endpoint + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", endpoint)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.released.set()
        server.shutdown()


@pytest.fixture
def model(tmp_path, monkeypatch):
    """A packaged model of version 1, which names no commit, on the mock hub's encoder."""
    monkeypatch.setitem(PINNED, NAME, OLD)
    folder = shutil.copytree(FIXTURES / "package-v1", tmp_path / "model")
    description = folder / "model.json"
    description.write_text(description.read_text().replace("tiny-random", NAME))
    return folder


def vectors(**settings):
    encoder = Encoder(EncoderSettings(name=NAME, **settings))
    return encoder.source.revision, encoder(analyse("민수가 왔다."))


def test_a_pinned_or_named_commit_is_used_after_the_branch_has_moved(hub, monkeypatch):
    hub.main = NEW
    (new, moved), (old, expected) = vectors(), vectors(revision=OLD)
    assert (new, old) == (NEW, OLD) and not torch.equal(moved, expected)
    monkeypatch.setitem(PINNED, NAME, OLD)
    assert vectors()[0] == OLD and torch.equal(vectors()[1], expected)
    assert vectors(revision=NEW)[0] == NEW


def test_a_mirror_need_not_say_why_an_optional_file_is_missing(hub):
    hub.is_mirror = True
    assert vectors()[0] == OLD


def test_a_cached_encoder_asks_nothing_of_a_stalled_hub(hub):
    _, expected = vectors()
    hub.main, hub.is_stalled, hub.requests = NEW, True, []
    revision, again = vectors()
    assert (revision, hub.requests) == (OLD, []) and torch.equal(again, expected)


@pytest.mark.parametrize("file", ["model.safetensors", "tokenizer.json"])
def test_an_interrupted_download_is_finished(hub, tmp_path, file):
    _, expected = vectors()
    next((tmp_path / "hub").glob(f"*/snapshots/*/{file}")).unlink()
    assert torch.equal(vectors()[1], expected)


def test_a_stalled_hub_with_nothing_cached_gives_advice_that_works(hub, model, monkeypatch):
    hub.is_stalled = True
    monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 0.05)
    with pytest.raises(InputError, match="korcoref download") as caught:
        load(model)
    assert len(hub.requests) <= 1 and "KORCOREF_ENCODER" not in str(caught.value)


def test_a_downloaded_folder_gives_the_same_answers_with_no_hub(hub, model, korcoref, tmp_path):
    hub.main = NEW
    expected = load(FIXTURES / "package-v1")(SEJONG * 3)
    assert expected.clusters and load(model)(SEJONG * 3) == expected
    assert korcoref("download", model, "-o", tmp_path / "whole")[0] == 0
    shutil.rmtree(tmp_path / "hub")
    hub.is_stalled, hub.requests = True, []
    carried = shutil.move(tmp_path / "whole", tmp_path / "carried")
    assert load(carried)(SEJONG * 3) == expected and not hub.requests
    status, _, errors = korcoref("download", carried, "-o", model)
    assert status == 2 and "not an empty folder" in errors


def test_an_archive_is_downloaded_and_the_sieve_needs_nothing(korcoref, tmp_path):
    archive = FIXTURES / "archive-v1.tar.gz"
    assert korcoref("download", archive, "-o", tmp_path)[0] == 0
    assert load(tmp_path)(SEJONG) == load(archive)(SEJONG)
    assert "no files to download" in korcoref("download", "sieve", "-o", tmp_path / "rules")[2]


def test_every_encoder_that_we_name_is_pinned():
    files = [*ROOT.glob("[eb]*/**/*sonnet"), *ROOT.glob("korcoref/saved/packaged/*/model.json")]
    quoted = r"""['"]([\w-]+/[\w-]*(?:bert|electra|MiniLM)[\w-]*)['"]"""
    names = {name for file in files for name in re.findall(quoted, file.read_text("utf-8"))}
    assert names and names <= PINNED.keys()


def test_a_pinned_tokenizer_splits_as_that_of_transformers_does():
    name = "FacebookAI/xlm-roberta-base"
    ours, theirs = find_pretrained(name).tokenizer, Pretrained(name, PINNED[name]).tokenizer
    texts = [*json.loads((ROOT / "tests/pins/texts.json").read_bytes()), " <s>  ㅋㅋㅋㅋㅋ…\n1111 "]
    for one, other in zip(ours.encode_batch(texts), theirs.encode_batch(texts), strict=True):
        assert (one.ids, one.offsets) == (other.ids, other.offsets)


def test_a_packaged_model_loads_without_transformers_and_its_threads_do_not_spin():
    program = (
        "import os, sys, korcoref; korcoref.load('general', threads=3)('민수가 왔다.');"
        "print('transformers' in sys.modules, sys.modules['torch'].get_num_threads(),"
        "'GOMP_SPINCOUNT' in os.environ)"
    )
    output = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert output.stdout.split() == ["False", "3", "True"], output.stderr
