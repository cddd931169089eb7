"""Write documents in another format."""

from __future__ import annotations

import argparse

from korcoref.cli import batch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    batch.add_arguments(parser, needs_target=True)


def run(arguments: argparse.Namespace) -> int:
    return batch.process(arguments, lambda: lambda documents: documents)
