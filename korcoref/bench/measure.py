"""One subject's figures. Each function here is meant for a process of its own."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from statistics import mean
from typing import Any

import psutil

from korcoref.bench.meters import Stopwatch, megabytes, peak_megabytes, sampled_memory
from korcoref.bench.workload import WARM_UP
from korcoref.document import Document

STAGES = ("analysis", "encoder", "network", "decoding")
Figures = dict[str, Any]
_LEAST_SECONDS = 2.0  # A quick subject repeats its texts for this long, to steady its figure.
_TRAINING_PASSES = 3


def measure(
    build: Callable[[Stopwatch], Callable[[Sequence[str]], object]],
    workload: Mapping[int, Sequence[str]],
) -> Figures:
    watch = Stopwatch()
    subject = build(watch)
    subject([WARM_UP])
    start_up = time.time() - psutil.Process().create_time()
    loaded, lengths = megabytes(), {}
    for length, texts in workload.items():
        watch.seconds.clear()
        started, rounds = time.perf_counter(), 0
        with sampled_memory() as samples:
            while (seconds := time.perf_counter() - started) < _LEAST_SECONDS:
                subject(texts)
                rounds += 1
        total = sum(watch.seconds.values())
        lengths[str(length)] = {
            "characters_per_second": round(rounds * sum(map(len, texts)) / seconds, 1),
            "seconds_per_document": round(seconds / rounds / len(texts), 5),
            "peak_megabytes": round(peak_megabytes()),
            "megabytes_above_model": round(max(samples) - loaded, 1),
            "shares": {stage: round(watch.seconds[stage] / total, 3) for stage in STAGES},
        }
    return {
        "start_up_seconds": round(start_up, 1),
        "loaded_megabytes": round(loaded),
        "lengths": lengths,
    }


def training_steps(names: Sequence[str], documents: Sequence[Document], device: str) -> Figures:
    """Seconds for forward, backward and update, with the encoder's output at hand as if cached."""
    import torch

    from korcoref.bench.subjects import untrained
    from korcoref.korean.analysis import Analyser
    from korcoref.korean.targets import Targets

    analysed = ((Analyser()(document), document) for document in documents)
    examples = [(text, Targets.of(text, gold)) for text, gold in analysed if text.mention_heads]
    figures: Figures = {}
    for name in names if examples else ():
        network = untrained(name).to(device).train()
        for encoder in network.encoders():
            encoder.read_ahead([text for text, _ in examples])
        optimizer = torch.optim.AdamW(p for p in network.parameters() if p.requires_grad)
        seconds = []
        for text, targets in examples * (1 + _TRAINING_PASSES):
            started = time.perf_counter()
            optimizer.zero_grad()
            loss = network.loss(network(text), targets)
            loss.backward()
            optimizer.step()
            loss.item()  # Waits for a GPU.
            seconds.append(time.perf_counter() - started)
        figures[name] = round(mean(seconds[len(examples) :]), 5)  # The first pass finds features.
    return figures
