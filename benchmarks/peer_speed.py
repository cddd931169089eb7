"""`korcoref bench`, with `allennlp-models` coref on the same texts, encoder and cores.

    make peer
    .venv/bin/python benchmarks/peer_speed.py [the options of korcoref bench]

The peer has the sizes of its shipped config, coref_spanbert_large, over all of the encoder that
`wiki` names. Its tokens are Kiwi's morphemes. Above the encoder it is untrained, which does not
change the work that it does. Prints JSON.
"""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from korcoref.bench.measure import Subject
from korcoref.bench.meters import Stopwatch
from korcoref.bench.subjects import DEFAULT_SUBJECTS
from korcoref.bench.suite import run_suite, speed
from korcoref.cli import bench
from korcoref.korean.kiwi import kiwi
from korcoref.saved import package

PEER = Path(__file__).parent.parent / ".peer"
SPAN_WIDTH, FEATURE_SIZE, HIDDEN_SIZE, WINDOW = 30, 20, 1500, 512


def build_peer(device: str, watch: Stopwatch) -> Subject:
    sys.path.insert(0, str(PEER))  # In the peer's own process alone.
    import torch
    from allennlp.data import Vocabulary
    from allennlp.data.token_indexers import PretrainedTransformerMismatchedIndexer
    from allennlp.modules import FeedForward
    from allennlp.modules.seq2seq_encoders import PassThroughEncoder
    from allennlp.modules.text_field_embedders import BasicTextFieldEmbedder
    from allennlp.modules.token_embedders import PretrainedTransformerMismatchedEmbedder
    from allennlp_models.coref.models.coref import CoreferenceResolver
    from allennlp_models.coref.util import make_coref_instance

    name = package.describe(package.BUILT_IN / "wiki").settings["members"][0]["encoder"]["name"]
    embedder = PretrainedTransformerMismatchedEmbedder(name, max_length=WINDOW)
    indexers = {"tokens": PretrainedTransformerMismatchedIndexer(name, max_length=WINDOW)}
    width = embedder.get_output_dim()
    span_size = 3 * width + FEATURE_SIZE
    model = CoreferenceResolver(
        Vocabulary(),
        BasicTextFieldEmbedder({"tokens": embedder}),
        PassThroughEncoder(width),
        FeedForward(span_size, 2, HIDDEN_SIZE, torch.nn.ReLU()),
        FeedForward(3 * span_size + FEATURE_SIZE, 2, HIDDEN_SIZE, torch.nn.ReLU()),
        FEATURE_SIZE,
        SPAN_WIDTH,
        spans_per_word=0.4,
        max_antecedents=50,
        coarse_to_fine=True,
        inference_order=2,
    ).eval()
    model.to(device)
    transformer = embedder._matched_embedder.transformer_model
    transformer.forward = watch.timed("encoder", transformer.forward)
    analyse = watch.timed("analysis", lambda text: kiwi().tokenize(text, split_sents=True))

    def resolve(texts: Sequence[str]) -> None:
        for text in texts:
            sentences = [[token.form for token in sentence] for sentence in analyse(text)]
            model.forward_on_instance(make_coref_instance(sentences, indexers, SPAN_WIDTH))

    return watch.timed("network", resolve)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    bench.add_arguments(parser)
    options = parser.parse_args()
    if not PEER.is_dir():
        raise SystemExit("run `make peer` first")
    subjects = dict.fromkeys([*(options.systems or DEFAULT_SUBJECTS), "wiki", "wiki:float32"])
    peers = {"peer": partial(build_peer, options.device)}
    figures = run_suite(
        options.data, list(subjects), options.documents, options.lengths, options.device, peers
    )
    systems, peer = figures["systems"], figures["systems"]["peer"]
    for name in ("wiki", "wiki:float32"):
        own, other = (system["lengths"]["1"]["peak_megabytes"] for system in (systems[name], peer))
        figures["ratios"] |= {
            f"speed of {name} against the peer": round(speed(systems[name]) / speed(peer), 1),
            f"peak memory of {name} against the peer": round(own / other, 3),
        }
    print(json.dumps(figures, indent=1))


if __name__ == "__main__":
    main()
