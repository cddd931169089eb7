import io
import json
import os
import shutil
import subprocess
import sys
import tarfile

import pytest
import torch

import korcoref as package
from tests.support import FIXTURES, NEURAL_CONFIGS, SEJONG, spans, write_lines

ARCHIVE = FIXTURES / "archive-v1.tar.gz"
EXPECTED = json.loads((FIXTURES / "clusters-v1.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_models_of_format_version_1_still_give_their_clusters(name):
    found = json.loads(json.dumps(spans(package.load(FIXTURES / name)(SEJONG))))
    assert found == EXPECTED[name] != []


def test_documents_of_the_first_release_open_whole(tmp_path):
    package.write(package.read(FIXTURES / "documents-v1.jsonl"), tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == (FIXTURES / "documents-v1.jsonl").read_bytes()


@pytest.mark.parametrize("name", [*NEURAL_CONFIGS, "baselines/sieve.jsonnet"])
def test_any_archive_exports(korcoref, trained, tmp_path, name):
    assert korcoref("export", trained(name), "-o", tmp_path / "model")[0] == 0
    assert package.load(tmp_path / "model")(SEJONG) == package.load(trained(name))(SEJONG)


def test_a_notice_is_shown_once(korcoref, tmp_path, caplog):
    korcoref("export", ARCHIVE, "-o", tmp_path / "noted", "--notice", "Not for sale.")
    for _ in range(2):
        package.load(tmp_path / "noted")
    assert caplog.messages == ["Not for sale."]


def test_saved_models_load_without_allennlp():
    program = (
        "import sys, korcoref; sys.modules['allennlp'] = None\n"
        "for path in sys.argv[1:]: korcoref.load(path)('민수')"
    )
    subprocess.run([sys.executable, "-c", program, ARCHIVE, FIXTURES / "package-v1"], check=True)


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    description = shutil.copytree(FIXTURES / "package-v1", tmp_path / "new") / "model.json"
    description.write_text(
        description.read_text().replace('"format_version": 1', '"format_version": 99')
    )
    with pytest.raises(package.InputError, match="upgrade korcoref"):
        package.load(tmp_path / "new")


def changed_archive(path, name, content, kind=tarfile.REGTYPE):
    with tarfile.open(ARCHIVE) as source, tarfile.open(path, "w:gz") as target:
        for member in source:
            if member.name != name:
                target.addfile(member, source.extractfile(member))
        member = tarfile.TarInfo(name)
        member.size, member.type, member.linkname = len(content), kind, str(path.parent)
        target.addfile(member, io.BytesIO(content))
    return path


class MakesAFolder:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


@pytest.mark.parametrize("fault", ["path", "link", "pickle"])
def test_an_archive_writes_and_runs_nothing(korcoref, allennlp, tmp_path, fault):
    marker, pickled = tmp_path / "marker", io.BytesIO()
    torch.save({"a": MakesAFolder(marker)}, pickled)
    change = {
        "path": (f"../../../../../../..{marker}", b"x"),
        "link": ("vocabulary/link", b"", tarfile.SYMTYPE),
        "pickle": ("weights.th", pickled.getvalue()),
    }[fault]
    archive = changed_archive(tmp_path / "model.tar.gz", *change)
    inputs = write_lines(tmp_path / "in", {"text": "민수"})
    assert korcoref("predict", inputs, "--model", archive)[0] == 2
    assert allennlp("predict", archive, inputs)[0] == 2
    assert not marker.exists()


def test_allennlp_imports_no_name_that_an_archive_gives(allennlp, tmp_path):
    config = {"model": {"type": "sieve"}, "dataset_reader": {"type": "os.mkdir"}}
    archive = changed_archive(tmp_path / "model.tar.gz", "config.json", json.dumps(config).encode())
    status, _, errors = allennlp("evaluate", archive, "sample:dev")
    assert status == 2 and "it would run os.mkdir" in errors
