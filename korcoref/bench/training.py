"""The cost of a training step."""

from __future__ import annotations

import time
from collections.abc import Sequence
from statistics import mean

from korcoref.analysis.analysis import Analyser
from korcoref.analysis.targets import Targets
from korcoref.bench.measure import Figures
from korcoref.bench.meters import in_turns
from korcoref.bench.subjects import untrained
from korcoref.document import Document
from korcoref.systems.neural import gpu


def training_steps(names: Sequence[str], documents: Sequence[Document], device: str) -> Figures:
    """Seconds for forward, backward and update, with the encoder's output at hand as if cached."""
    import torch

    analysed = ((Analyser()(document), document) for document in documents)
    examples = [(text, Targets.of(text, gold)) for text, gold in analysed if text.mention_heads]
    if not examples:
        return {}
    networks = {name: untrained(name, device).train() for name in names}
    optimizers = {}
    for name, network in networks.items():
        for encoder in network.encoders():
            encoder.read_ahead([text for text, _ in examples])
        optimizers[name] = torch.optim.AdamW(p for p in network.parameters() if p.requires_grad)

    def seconds_a_step(name: str) -> float:
        network, optimizer, started = networks[name], optimizers[name], time.perf_counter()
        for text, targets in examples:
            optimizer.zero_grad()
            network.loss(network(text), targets).backward()
            optimizer.step()
        gpu.wait_for(device)
        return (time.perf_counter() - started) / len(examples)

    for name in names:
        seconds_a_step(name)  # The first pass finds the features.
    seconds: dict[str, list[float]] = {name: [] for name in names}
    for name in in_turns(names):
        seconds[name].append(seconds_a_step(name))
    return {name: round(mean(times), 5) for name, times in seconds.items()}
