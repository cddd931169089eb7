"""Answer over HTTP, with a page to try texts on."""

from __future__ import annotations

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

from korcoref.cli.options import add_package_argument, add_precision_argument
from korcoref.core.errors import InputError, require_fraction, require_positive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", metavar="NAME|PATH", help="as for predict")
    parser.add_argument(
        "--host", default="127.0.0.1", help="default: 127.0.0.1, which only this machine reaches"
    )
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes a free one")
    parser.add_argument(
        "--threshold", type=float, default=0.0, help="for requests that give none (0 to 1)"
    )
    for flag, default, counted in (
        ("--max-characters", 100_000, "in one request"),
        ("--max-waiting", 64, "requests that may wait"),
    ):
        parser.add_argument(
            flag, type=int, default=default, metavar="N", help=f"{counted} (default: {default:,})"
        )
    parser.add_argument("--device", default="cpu", help="a torch device, such as cuda")
    parser.add_argument("--threads", type=int, metavar="N", help="as for predict")
    add_precision_argument(parser, "the encoder's, as for predict")
    add_package_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise InputError("serve needs FastAPI and uvicorn: pip install 'korcoref[serve]'")
    require_fraction(threshold=arguments.threshold)
    require_positive(max_characters=arguments.max_characters, max_waiting=arguments.max_waiting)

    from korcoref.bench.workload import WARM_UP
    from korcoref.predict.loading import DEFAULT_MODEL
    from korcoref.predict.resolver import load
    from korcoref.server.admission import Limits
    from korcoref.server.app import create_app
    from korcoref.server.running import address_of, listen, server_for
    from korcoref.systems.registry import include_packages

    model = arguments.model or DEFAULT_MODEL
    options = {
        name: getattr(arguments, name) for name in ("threshold", "device", "precision", "threads")
    }
    with listen(arguments.host, arguments.port) as listener:  # Before the slow part.
        include_packages(arguments.include_package)
        resolver = load(model, **options)
        resolver(WARM_UP).resolved()
        limits = Limits(arguments.max_characters, arguments.max_waiting)
        server = server_for(create_app(resolver, Path(model).name, limits))
        print(f"Serving {model} at {address_of(listener)}", file=sys.stderr, flush=True)
        server.run([listener])
    return 0
