"""`korcoref bench`, with `allennlp-models` coref on the same texts, encoder and cores.

    make peer
    .venv/bin/python benchmarks/peer_speed.py [the options of korcoref bench]

The peer has the sizes of its shipped config, coref_spanbert_large, over all of the encoder that
`wiki` names. Its tokens are Kiwi's morphemes. Above the encoder it is untrained, which does not
change the work that it does. It is slow, so it reads one text a turn. Prints JSON.
"""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from korcoref.bench.measure import Figures, Subject
from korcoref.bench.meters import Stopwatch
from korcoref.bench.subjects import DEFAULT_SUBJECTS
from korcoref.bench.suite import run_suite
from korcoref.cli.commands import bench
from korcoref.encoders import hub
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

    encoder = package.describe(package.locate("wiki")).settings["members"][0]["encoder"]
    name = str(hub.snapshot(encoder["name"], encoder["revision"]))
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


def run_with_peer(options: argparse.Namespace) -> Figures:
    if not PEER.is_dir():
        raise SystemExit("run `make peer` first")
    subjects = list(dict.fromkeys(options.systems or DEFAULT_SUBJECTS))
    peers = {"the peer": partial(build_peer, options.device)}
    return run_suite(
        options.data, subjects, options.documents, options.lengths, options.device, peers
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    bench.add_arguments(parser)
    print(json.dumps(run_with_peer(parser.parse_args()), indent=1))
