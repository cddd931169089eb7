"""The record of docs/speed.md: `korcoref bench` with the peer, the server, and the wheel's size.

    make benchmark

Writes benchmarks/speed.json. Nothing else should run on the machine meanwhile.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import server
from benchmarks.peer_speed import run_with_peer
from korcoref.cli.commands import bench
from korcoref.core.storage import write_text

ROOT = Path(__file__).parent.parent
RECORD = ROOT / "benchmarks" / "speed.json"
SERVED_DATA, REQUESTS, SECONDS_A_ROUND = "open:written:dev", 200, 8


def wheel_megabytes() -> float:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "build", "--outdir", folder, str(ROOT)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return round(next(Path(folder).glob("*.whl")).stat().st_size / 1e6, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    bench.add_arguments(parser)
    parser.add_argument("--served", nargs="+", default=["small", "general"], metavar="MODEL")
    parser.add_argument("-o", "--output", type=Path, default=RECORD)
    systems = ["kiwi", "sieve", "small", "general", "wiki"]
    parser.set_defaults(data="ecmt:train", systems=systems, lengths=[1, 10])
    options = parser.parse_args()
    # The long part comes last, so that no failure of the others can waste it.
    others = {
        "wheel_megabytes": wheel_megabytes(),
        "server": [server.run(x, SERVED_DATA, REQUESTS, SECONDS_A_ROUND) for x in options.served],
    }
    write_text(options.output, json.dumps(run_with_peer(options) | others, indent=1) + "\n")


if __name__ == "__main__":
    main()
