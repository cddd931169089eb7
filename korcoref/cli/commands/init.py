"""Write the training configs, for use outside a checkout."""

from __future__ import annotations

import argparse
import logging
from pathlib import Path

from korcoref.cli.output import show
from korcoref.core import configs
from korcoref.core.storage import write_text

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, default=Path(), metavar="DIR")
    parser.add_argument(
        "--force", action="store_true", help="also replace configs that you changed"
    )


def run(arguments: argparse.Namespace) -> None:
    for name in configs.bundled_files():
        text, target = (configs.bundled_root() / name).read_text("utf-8"), arguments.folder / name
        if not target.exists() or arguments.force:
            write_text(target, text)
        elif target.read_bytes() != text.encode():
            logger.warning("%s differs from korcoref's and is kept; --force replaces it", target)
    show(f"Next: allennlp train {arguments.folder / 'experiments' / 'headptr.jsonnet'}")
