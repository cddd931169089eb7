import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from korcoref import InputError
from korcoref.corpora.download import Manifest
from korcoref.corpora.sources import load_labelled

CONTENT = "자료".encode() * 999


@pytest.fixture
def manifest(tmp_path, monkeypatch):
    (served := tmp_path / "served" / "a b").mkdir(parents=True)
    (served / "file").write_bytes(CONTENT)
    server = HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served.parent)
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()
    monkeypatch.setenv("KORCOREF_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name in ("KORCOREF_DATA", "KORCOREF_MIRROR"):
        monkeypatch.delenv(name, raising=False)
    files = {"a b/file": hashlib.sha256(CONTENT).hexdigest(), "absent": ""}
    yield Manifest(
        "toy", f"http://127.0.0.1:{server.server_port}", "its makers", "CC BY", files, {}
    )
    server.shutdown()
    server.server_close()


def test_a_download_shows_the_licence_and_happens_once(manifest, tmp_path, caplog):
    folder = manifest.locate(["a b/file"])
    assert (folder / "a b/file").read_bytes() == CONTENT
    assert "its makers. Licence: CC BY" in caplog.text
    (tmp_path / "served/a b/file").unlink()
    assert manifest.locate(["a b/file"]) == folder


@pytest.mark.parametrize(("path", "cause"), [("a b/file", "SHA256"), ("absent", "404")])
def test_a_bad_download_leaves_nothing(manifest, tmp_path, path, cause):
    (tmp_path / "served/a b/file").write_bytes(CONTENT[:-1])
    with pytest.raises(InputError, match=f"{cause}.*KORCOREF_DATA"):
        manifest.locate([path])
    assert not [found for found in (tmp_path / "cache").rglob("*") if found.is_file()]


@pytest.mark.parametrize("scheme", ["http", "file"])
def test_a_mirror_replaces_the_source(manifest, tmp_path, monkeypatch, scheme):
    (tmp_path / "served/toy").mkdir()
    (tmp_path / "served/a b").rename(tmp_path / "served/toy/a b")
    mirror = manifest.address if scheme == "http" else (tmp_path / "served").as_uri()
    monkeypatch.setenv("KORCOREF_MIRROR", f"{mirror}/")
    assert (manifest.locate(["a b/file"]) / "a b/file").read_bytes() == CONTENT


def test_a_mirror_that_is_no_address_is_named(manifest, monkeypatch):
    monkeypatch.setenv("KORCOREF_MIRROR", "somewhere")
    with pytest.raises(InputError, match="cannot download somewhere/toy/absent"):
        manifest.locate(["absent"])


def test_a_local_copy_comes_first(manifest, tmp_path, monkeypatch):
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy/absent").touch()
    monkeypatch.setenv("KORCOREF_DATA", str(tmp_path))
    assert manifest.locate(["absent"]) == tmp_path / "toy"


@pytest.mark.parametrize("name", ["ecmt", "koconovel"])
def test_no_document_is_in_two_splits(name):
    names = [key for split in Manifest.of(name).splits.values() for key in split]
    assert len(names) == len(set(names)) > 40


def test_the_sample_leaves_out_the_demos_sentence():
    documents = [d for split in ("train", "dev", "test") for d in load_labelled(f"sample:{split}")]
    assert len(documents) == 52 and not any("세종" in d.text or "[" in d.text for d in documents)
