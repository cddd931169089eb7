"""Install AllenNLP and its libraries, which only training needs, and check the installation."""

from __future__ import annotations

import argparse
import shutil
import subprocess
import sys
from importlib.metadata import PackageNotFoundError, requires, version
from importlib.util import find_spec

from korcoref.cli.output import show
from korcoref.core.errors import InputError
from korcoref.integrations.allennlp_edits import ALLENNLP_VERSION

_CHECK = (
    "from allennlp.common.plugins import import_plugins; import_plugins(); "
    "from allennlp.models import Model; Model.by_name('head_pointer'); "
    "from korcoref.korean.kiwi import tokenize; assert tokenize('\\uac00')[0]"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(arguments: argparse.Namespace) -> None:
    if missing := _missing_for_training():
        _install(*missing)
    if installed_allennlp() != ALLENNLP_VERSION:
        # Its pins would replace torch and transformers with versions from 2022.
        _install("--no-deps", f"allennlp=={ALLENNLP_VERSION}")
    check = subprocess.run([sys.executable, "-c", _CHECK], capture_output=True, text=True)
    if check.returncode:
        cause = (check.stderr.strip().splitlines() or ["it crashed"])[-1]
        raise InputError(f"AllenNLP does not load ({cause}); reinstall korcoref with pip")
    show(f"AllenNLP {ALLENNLP_VERSION} works with torch {version('torch')}.")


def installed_allennlp() -> str | None:
    return _installed("allennlp")


def _installed(name: str) -> str | None:
    try:
        return version(name)
    except PackageNotFoundError:
        return None


def _missing_for_training() -> list[str]:
    """The requirements of the `train` extra that are not met."""
    from packaging.requirements import Requirement

    if not _installed("korcoref"):
        raise InputError("korcoref runs from its source here; install it with pip first")
    return [
        f"{each.name}{each.specifier}"
        for each in map(Requirement, requires("korcoref") or [])
        if each.marker and each.marker.evaluate({"extra": "train"})
        if not (found := _installed(each.name)) or not each.specifier.contains(found, True)
    ]


def _install(*arguments: str) -> None:
    command = [sys.executable, "-m", "pip", "install", *arguments]
    if find_spec("pip") is None and (uv := shutil.which("uv")):
        command = [uv, "pip", "install", "--python", sys.executable, *arguments]
    if subprocess.run(command, stdout=sys.stderr).returncode:
        raise InputError(f"installing failed; the command was: {' '.join(command)}")
