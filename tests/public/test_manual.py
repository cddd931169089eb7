"""The manual says what the code does."""

import doctest
import json
import os
import pkgutil
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
import yaml
from fastapi.testclient import TestClient

import korcoref as library
from korcoref.cli import commands
from korcoref.predict import resolver
from korcoref.predict.loading import load_system
from korcoref.saved.package import built_in_names
from korcoref.server.admission import Limits
from korcoref.server.app import create_app
from korcoref.systems import registry
from korcoref.systems.neural.registry import built_in_networks, find_network
from tests.compare.sweeping import one_fork_server  # noqa: F401
from tests.public.pages import PAGES, blocks, words_after
from tests.support import ROOT, restoring_logging

COMMANDS = [name for _, name, _ in pkgutil.iter_modules(commands.__path__)]
load_once = cache(load_system)


def pages(condition=lambda block: True):
    chosen = [page for page in PAGES if any(map(condition, blocks(page)))]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.name)


def text_of(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def is_run(block):
    return block.language in ("python", "sh") or any(x.startswith("echo") for x in block.commands())


@pytest.fixture
def reader(tmp_path, monkeypatch):
    """A reader's empty folder. What an example registers or imports from there is forgotten."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    for name, module in list(sys.modules.items()):  # Another test may have had the same file name.
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(tmp_path.parent)):
            monkeypatch.delitem(sys.modules, name)
    for kind in built_in_networks():
        find_network(kind)
    monkeypatch.setattr(registry, "_registered", dict(registry._registered))
    monkeypatch.setattr(
        resolver,
        "load_system",
        lambda name, *rest: (load_once if name in built_in_names() else load_system)(name, *rest),
    )
    yield
    for path in tmp_path.glob("*.py"):
        sys.modules.pop(path.stem, None)


@pytest.fixture
def shell(korcoref, allennlp):
    """Runs a line, in this process unless it has a pipe, and gives its output."""

    def run(line):
        if line.startswith("echo"):
            done = subprocess.run(line, shell=True, capture_output=True, encoding="utf-8")
            status, output, errors = done.returncode, done.stdout, done.stderr
        else:
            program = line.split()[0]
            with restoring_logging():
                command = {"korcoref": korcoref, "allennlp": allennlp}[program]
                status, output, errors = command(*words_after(program, line))
        assert status == 0, f"{line}\n{errors}"
        return output

    return run


@pages(is_run)
def test_the_examples_run_and_print_what_is_shown(page, reader, shell, capfd):
    variables = {"__name__": "example"}
    for block in blocks(page):
        if block.file:
            Path(block.file).write_text(block.code, encoding="utf-8")
        if not is_run(block):
            continue
        if block.language == "python":
            capfd.readouterr()
            exec(compile(block.code, page.name, "exec"), variables)
            output = capfd.readouterr().out
        else:
            wanted = r"(?!korcoref setup)" if block.language == "sh" else "echo"
            output = "".join(shell(line) for line in block.commands() if re.match(wanted, line))
        if block.output is not None:
            same = doctest.OutputChecker().check_output(block.output, output, doctest.ELLIPSIS)
            assert same, f"{block.code}printed:\n{output}"


@pages(lambda block: any("korcoref " in line for line in block.commands()))
def test_every_command_has_valid_flags(page, korcoref, monkeypatch):
    for name in COMMANDS:
        monkeypatch.setattr(f"korcoref.cli.commands.{name}.run", lambda arguments: 7)
    for line in (line for block in blocks(page) for line in block.commands()):
        if re.search(r"(^|\s)korcoref \w", line) and "[--" not in line:  # Not a synopsis.
            assert korcoref(*words_after("korcoref", line))[0] == 7, line


def test_the_server_answers_as_shown():
    found = blocks(ROOT / "docs/server.md")
    request = next(block.code for block in found if block.code.startswith("curl"))
    answer, batch = (json.loads(block.code) for block in found if block.language == "json")
    with TestClient(create_app(library.load("sieve"), "sieve", Limits(1000, 1))) as client:
        assert client.post("/resolve", content=words_after("-d", request)[0]).json() == answer
        assert [each["id"] for each in client.post("/resolve", json=batch).json()] == ["", 2]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_path_into_the_repository_exists(page):
    folders = "baselines|benchmarks|corpus|docs|examples|experiments|korcoref|scripts|tests"
    paths = re.findall(rf"(?<=[`' ])(?:{folders})/[\w./-]*[\w/]", page.read_text("utf-8"))
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_site_builds_with_no_broken_link(tmp_path):
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    reference = (tmp_path / "api.html").read_text("utf-8")
    assert [name for name in library.__all__ if f'id="korcoref.{name}"' not in reference] == []
    assert "Put dropped subjects back." in reference


def test_the_interface_lists_every_name_and_command():
    listed = set(re.findall(r"`([\w-]+)`", text_of("interface.md")))
    assert {*library.__all__, *COMMANDS, *built_in_names()} <= listed


def test_every_config_key_is_described():
    def keys(settings):
        for name, field in getattr(settings, "model_fields", {}).items():
            yield from (name, *keys(field.annotation))

    listed = set(re.findall(r"\w+(?=[`.])", text_of("configuration.md")))
    kinds = [kind for kind in built_in_networks() if not kind.endswith("_ensemble")]
    assert {key for kind in kinds for key in (kind, *keys(find_network(kind).Settings))} <= listed


def test_the_citation_is_of_this_version():
    assert yaml.safe_load((ROOT / "CITATION.cff").read_bytes())["version"] == library.__version__
