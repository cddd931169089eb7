"""What can be measured, each as a function of texts with its stages on a stopwatch."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from korcoref.analysis.analysis import Analyser
from korcoref.bench.measure import Subject
from korcoref.bench.meters import Stopwatch
from korcoref.core import configs
from korcoref.encoders.precisions import PRECISIONS
from korcoref.korean.kiwi import kiwi
from korcoref.predict.loading import move_to
from korcoref.predict.registered import FunctionSystem
from korcoref.predict.resolver import Resolver, load
from korcoref.predict.threads import prepare_threads
from korcoref.saved.archive import describe

if TYPE_CHECKING:
    from korcoref.systems.neural.network import Network

CONFIGS = {
    "e2e": "baselines/e2e.jsonnet",
    "c2f": "baselines/c2f.jsonnet",
    "c2f_wide": "baselines/c2f_wide.jsonnet",
    "headptr": "experiments/headptr.jsonnet",
    "headptr_plus": "experiments/headptr_plus.jsonnet",
}
_MODELS = ("small", "general", "wiki", "wiki:float32", "novel")
DEFAULT_SUBJECTS = ("kiwi", "sieve", "encoder", *_MODELS, *CONFIGS)


def build(name: str, device: str, watch: Stopwatch) -> Subject:
    """`name` may end in a precision, as in `wiki:float32`."""
    head, _, tail = name.rpartition(":")
    name, precision = (head, tail) if tail in PRECISIONS else (name, None)
    if name == "kiwi":
        return watch.timed("analysis", lambda texts: [kiwi().tokenize(text) for text in texts])
    if name == "encoder":
        return _bare_encoder(load("wiki", device=device, precision=precision or "float32"), watch)
    if name in CONFIGS:
        prepare_threads(None)
        from korcoref.predict.inference import Inference

        system = Inference(untrained(name, device), precision or "float32")
        return _staged(Resolver(Analyser(), system), watch)
    return _staged(load(name, device=device, precision=precision), watch)


def untrained(name: str, device: str) -> Network[Any]:
    """A config's network, with its encoder frozen. Its weights hardly change its speed."""
    import torch

    from korcoref.systems.neural.registry import build_network

    description = describe(configs.evaluate(configs.bundled_root() / CONFIGS[name]))
    description.settings["encoder"] |= {"fine_tune": False}
    torch.manual_seed(1)
    network = build_network(description.kind, description.settings)
    move_to(network, device)
    return network


def _staged(resolver: Resolver, watch: Stopwatch) -> Subject:
    system: Any = resolver._system
    if isinstance(system, FunctionSystem):
        return watch.timed("network", lambda texts: sum(1 for _ in resolver.stream(texts)))
    if linker := getattr(system, "linker", None):
        watch.clock = time.thread_time  # Its threads wait for each other, which is no stage.
        linker.link = watch.timed("decoding", linker.link)
        linker.forward = watch.timed("network", linker.forward)
        linker.encoder._read = watch.timed("encoder", linker.encoder._read)
    elif network := getattr(system, "network", None):
        network.forward = watch.timed("network", network.forward)
        for encoder in network.encoders():
            encoder.reader.read = watch.timed("encoder", encoder.reader.read)
    else:
        system = watch.timed("network", system)
    analyser: Any = watch.timed("analysis", resolver._analyser)
    staged = Resolver(analyser, system)
    vars(staged)["_answer"] = watch.timed("decoding", staged._answer)  # For its other threads.
    return watch.timed("decoding", lambda texts: sum(1 for _ in staged.stream(texts)))


def _bare_encoder(resolver: Any, watch: Stopwatch) -> Subject:
    """Subtokens and their vectors, with no Kiwi and no network: the limit of a model's speed."""
    import numpy as np
    import torch

    encoder = resolver._system.network.encoders()[0]

    def encode(texts: Sequence[str]) -> None:
        for text in texts:
            ids = encoder.source.tokenizer.encode(text, add_special_tokens=False).ids
            with torch.inference_mode():
                encoder.reader.read(encoder._run(), [np.array(ids)])

    return watch.timed("encoder", encode)
