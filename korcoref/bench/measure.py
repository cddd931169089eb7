"""One subject's figures. Each function here is meant for a process of its own."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from statistics import mean
from typing import Any

import psutil

from korcoref.bench.meters import Stopwatch, in_turns, megabytes, peak_megabytes, sampled_memory
from korcoref.bench.workload import WARM_UP
from korcoref.document import Document

STAGES = ("analysis", "encoder", "network", "decoding")
Figures = dict[str, Any]
Subject = Callable[[Sequence[str]], object]


def measure(
    build: Callable[[Stopwatch], Subject], workload: Mapping[int, Sequence[str]]
) -> Figures:
    watch = Stopwatch()
    subject = build(watch)
    subject([WARM_UP])
    start_up = time.time() - psutil.Process().create_time()
    loaded = megabytes()
    passes: dict[int, list[dict[str, float]]] = {length: [] for length in workload}
    memory: dict[int, Figures] = {}

    def read(length: int) -> None:
        watch.seconds.clear()
        with sampled_memory() as samples:
            subject(workload[length])
        passes[length].append({stage: watch.seconds[stage] for stage in STAGES})
        if length not in memory:  # Later passes start with what a longer text has left allocated.
            memory[length] = {
                "peak_megabytes": round(peak_megabytes()),
                "megabytes_above_model": round(max(samples) - loaded, 1),
            }

    # A text that joins more than all the usual ones is too slow to take turns with them.
    quick = [length for length in workload if length <= len(workload[1])]
    for group in [quick, *([length] for length in workload if length not in quick)]:
        for length in in_turns(group):
            read(length)
    return {
        "start_up_seconds": round(start_up, 1),
        "loaded_megabytes": round(loaded),
        "lengths": {str(n): _times(passes[n], texts) | memory[n] for n, texts in workload.items()},
    }


def _times(passes: Sequence[Mapping[str, float]], texts: Sequence[str]) -> Figures:
    totals = [sum(stages.values()) for stages in passes]
    seconds = mean(totals)
    return {
        "passes": len(passes),
        "characters_per_second": round(sum(map(len, texts)) / seconds, 1),
        "seconds_per_document": round(seconds / len(texts), 5),
        "shares": {x: round(sum(stages[x] for stages in passes) / sum(totals), 3) for x in STAGES},
    }


def training_steps(names: Sequence[str], documents: Sequence[Document], device: str) -> Figures:
    """Seconds for forward, backward and update, with the encoder's output at hand as if cached."""
    import torch

    from korcoref.bench.subjects import untrained
    from korcoref.korean.analysis import Analyser
    from korcoref.korean.targets import Targets

    analysed = ((Analyser()(document), document) for document in documents)
    examples = [(text, Targets.of(text, gold)) for text, gold in analysed if text.mention_heads]
    if not examples:
        return {}
    networks = {name: untrained(name).to(device).train() for name in names}
    optimizers = {}
    for name, network in networks.items():
        for encoder in network.encoders():
            encoder.read_ahead([text for text, _ in examples])
        optimizers[name] = torch.optim.AdamW(p for p in network.parameters() if p.requires_grad)

    def seconds_a_step(name: str) -> float:
        network, optimizer, started = networks[name], optimizers[name], time.perf_counter()
        for text, targets in examples:
            optimizer.zero_grad()
            loss = network.loss(network(text), targets)
            loss.backward()
            optimizer.step()
            loss.item()  # Waits for a GPU.
        return (time.perf_counter() - started) / len(examples)

    for name in names:
        seconds_a_step(name)  # The first pass finds the features.
    seconds: dict[str, list[float]] = {name: [] for name in names}
    for name in in_turns(names):
        seconds[name].append(seconds_a_step(name))
    return {name: round(mean(own), 5) for name, own in seconds.items()}
