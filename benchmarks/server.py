"""The throughput and latency of `korcoref serve` on loopback, for 1 client and for 16.

python benchmarks/server.py [--model M] [--data open:written:dev] [--requests 200] [--seconds 60]

Each client sends a text, waits for its answer, and sends the next. A round ends after `--requests`
answers or `--seconds`, whichever comes first. The clients share the machine with the server.
Prints JSON.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import Any, NamedTuple

import numpy

from korcoref.bench.hardware import processor
from korcoref.corpora.sources import load_documents
from korcoref.predict.loading import DEFAULT_MODEL

CLIENTS = (1, 16)


class Exchange(NamedTuple):
    text: str
    answer: bytes
    seconds: float


@contextmanager
def served(model: str) -> Iterator[str]:
    """The address of the real command, on a free port."""
    command = [sys.executable, "-m", "korcoref", "serve", "--model", model, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            while not (line := server.stderr.readline()).startswith("Serving"):
                sys.stderr.write(line or sys.exit("the server did not start"))
            threading.Thread(target=sys.stderr.writelines, args=[server.stderr]).start()
            yield line.split()[-1]
        finally:
            server.kill()
            server.wait()


def exchanges(address: str, texts: list[str], clients: int, seconds: float) -> list[Exchange]:
    remaining, deadline = iter(texts), time.perf_counter() + seconds

    def client(_: int) -> list[Exchange]:
        done = []
        with closing(HTTPConnection(address.removeprefix("http://"), timeout=120)) as connection:
            for text in remaining:
                start = time.perf_counter()
                connection.request("POST", "/resolve", json.dumps({"text": text}).encode())
                response = connection.getresponse()
                done.append(Exchange(text, response.read(), time.perf_counter() - start))
                if response.status != 200:
                    raise RuntimeError(f"{response.status}: {done[-1].answer.decode()}")
                if time.perf_counter() > deadline:
                    break
        return done

    with ThreadPoolExecutor(clients) as pool:
        return [exchange for done in pool.map(client, range(clients)) for exchange in done]


def measure(address: str, texts: list[str], seconds: float) -> list[dict[str, Any]]:
    exchanges(address, texts[:5], 1, seconds)  # Warms up.
    rounds, first_answers = [], {}
    for clients in CLIENTS:
        start = time.perf_counter()
        done = exchanges(address, texts, clients, seconds)
        elapsed = time.perf_counter() - start
        median, high = numpy.percentile([each.seconds for each in done], [50, 95])
        differing = sum(first_answers.setdefault(x.text, x.answer) != x.answer for x in done)
        rounds.append(
            {
                "clients": clients,
                "requests": len(done),
                "requests_per_second": round(len(done) / elapsed, 1),
                "characters_per_second": round(sum(len(each.text) for each in done) / elapsed),
                "median_ms": round(1000 * median, 1),
                "p95_ms": round(1000 * high, 1),
                "answers_that_differ": differing,
            }
        )
    return rounds


def run(model: str, data: str, requests: int, seconds: float) -> dict[str, Any]:
    corpus = [document.text for document in load_documents(data)]
    # Evenly spaced, as a corpus may be in order of genre.
    texts = [corpus[n * len(corpus) // requests] for n in range(requests)]
    with served(model) as address:
        rounds = measure(address, texts, seconds)
    mean = round(sum(map(len, texts)) / len(texts))
    return {"model": model, "data": data, "mean_characters": mean, "rounds": rounds}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--data", default="open:written:dev")
    parser.add_argument("--requests", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=60)
    options = vars(parser.parse_args())
    report = options | run(**options) | {"processor": processor(), "cores": os.cpu_count()}
    print(json.dumps(report, indent=1))


if __name__ == "__main__":
    main()
