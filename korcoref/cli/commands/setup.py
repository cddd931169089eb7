"""Install AllenNLP, which only training needs, and check the installation."""

from __future__ import annotations

import argparse
import shutil
import subprocess
import sys
from importlib.metadata import PackageNotFoundError, version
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
    if installed_allennlp() != ALLENNLP_VERSION:
        _install()
    check = subprocess.run([sys.executable, "-c", _CHECK], capture_output=True, text=True)
    if check.returncode:
        cause = (check.stderr.strip().splitlines() or ["it crashed"])[-1]
        raise InputError(f"AllenNLP does not load ({cause}); reinstall korcoref with pip")
    show(f"AllenNLP {ALLENNLP_VERSION} works with torch {version('torch')}.")


def installed_allennlp() -> str | None:
    try:
        return version("allennlp")
    except PackageNotFoundError:
        return None


def _install() -> None:
    # Its pins would replace torch and transformers with versions from 2022.
    package = ["--no-deps", f"allennlp=={ALLENNLP_VERSION}"]
    command = [sys.executable, "-m", "pip", "install", *package]
    if find_spec("pip") is None and (uv := shutil.which("uv")):
        command = [uv, "pip", "install", "--python", sys.executable, *package]
    if subprocess.run(command, stdout=sys.stderr).returncode:
        raise InputError(f"installing AllenNLP failed; the command was: {' '.join(command)}")
