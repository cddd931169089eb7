import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support import ROOT, train_in_process

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The slowest files first, so that no worker is left to run one alone at the end."""
    items.sort(key=lambda item: item.path.name not in ("test_compare.py", "test_ray.py"))


@pytest.fixture(scope="session", autouse=True)
def _own_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        if data := os.environ.get("KORCOREF_DATA"):
            patch.setenv("KORCOREF_DATA", str(Path(data).resolve()))
        for name in ("CORPUS", "ENCODER", "SEED", "SETTING"):
            patch.setenv(f"KORCOREF_{name}", "")
        patch.setenv("KORCOREF_PROFILE", "tiny")
        patch.setenv("KORCOREF_CACHE", str(tmp_path_factory.mktemp("cache")))
        # No test may fetch a corpus from outside; an empty folder stands in for its host.
        patch.setenv("KORCOREF_MIRROR", tmp_path_factory.mktemp("mirror").as_uri())
        yield


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora."""
    if not os.environ.get("KORCOREF_DATA"):
        pytest.skip("KORCOREF_DATA is not set")
    return Path(os.environ["KORCOREF_DATA"])


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """Trains a config once in the tiny profile, and gives its folder."""
    folders = {}

    def train(config):
        if config not in folders:
            folders[config] = tmp_path_factory.mktemp("run")
            train_in_process(config, folders[config])
        return folders[config]

    return train


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """An empty working folder with the configs in it."""
    for folder in ("experiments", "baselines"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("reports"))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def korcoref(capfd):
    """Runs the command in this process, and gives its status, output and errors."""
    from korcoref.cli.main import main

    def run(*arguments):
        capfd.readouterr()
        status = main([str(argument) for argument in arguments])
        return status, *capfd.readouterr()

    return run


@pytest.fixture
def allennlp(capfd, monkeypatch):
    """Likewise for AllenNLP's own command."""
    from allennlp.commands import main

    from tests.support import restoring_logging

    def run(*arguments):
        capfd.readouterr()
        monkeypatch.setattr("sys.argv", ["allennlp", *map(str, arguments)])
        try:
            with restoring_logging():
                main()
        except SystemExit as stop:
            return stop.code, *capfd.readouterr()
        return 0, *capfd.readouterr()

    return run
