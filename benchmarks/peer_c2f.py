"""Trains `allennlp-models` coref with the encoder, features, sizes and data of our c2f, as a check.

    make peer
    KORCOREF_CORPUS=ecmt PYTHONPATH=.peer .venv/bin/python benchmarks/peer_c2f.py

Prints its dev CoNLL F1 after each epoch, by our scorer, and then the best as JSON.
"""

from __future__ import annotations

import json
import random
import sys
from pathlib import Path
from typing import Any

import torch
from allennlp.data import Vocabulary
from allennlp.modules import FeedForward, TextFieldEmbedder
from allennlp.modules.seq2seq_encoders import LstmSeq2SeqEncoder
from allennlp_models.coref.models.coref import CoreferenceResolver
from torch import Tensor
from transformers import get_linear_schedule_with_warmup

from korcoref import Document, score
from korcoref.analysis.analysis import Analyser, Analysis
from korcoref.analysis.targets import Targets
from korcoref.core import configs
from korcoref.core.links import Link
from korcoref.corpora.sources import load_labelled
from korcoref.encoders.encoder import Encoder
from korcoref.systems.interface import apply_links
from korcoref.systems.neural.features.inputs import MorphemeInputs
from korcoref.systems.neural.span_ranker.network import SpanRankerSettings
from korcoref.systems.neural.span_ranker.spans import candidate_spans

Example = tuple[Document, Analysis]

# It has no layer that narrows its span vectors, and at our rate it does not learn.
LEARNING_RATE = 7e-4


class SharedInputs(TextFieldEmbedder):
    """Gives the peer the very vectors that our networks start from."""

    text: Analysis

    def __init__(self, settings: SpanRankerSettings) -> None:
        super().__init__()
        self.inputs = MorphemeInputs(Encoder(settings.encoder), settings.inputs, ())
        self.inputs.encoder.use_cache = True

    def get_output_dim(self) -> int:
        return self.inputs.output_size

    def forward(self, text_field_input: Any) -> Tensor:
        return self.inputs(self.text)[None]


def build_peer(settings: SpanRankerSettings) -> Any:
    inputs, scorer = SharedInputs(settings), settings.scorer
    span_size = 4 * settings.rnn.size + inputs.get_output_dim() + scorer.feature_size

    def feedforward(size: int) -> FeedForward:
        return FeedForward(size, scorer.layers, scorer.size, torch.nn.ReLU(), settings.dropout)

    return CoreferenceResolver(
        Vocabulary(),
        inputs,
        LstmSeq2SeqEncoder(inputs.get_output_dim(), settings.rnn.size, bidirectional=True),
        feedforward(span_size),
        feedforward(3 * span_size + scorer.feature_size),
        scorer.feature_size,
        settings.max_width,
        settings.spans_per_morpheme,
        settings.max_antecedents,
        coarse_to_fine=True,
        inference_order=settings.rounds,
        lexical_dropout=0,  # The shared inputs have it already.
    )


def run(peer: Any, example: Example, labelled: bool) -> Any:
    gold, text = example
    peer._text_field_embedder.text = text
    spans = candidate_spans(text, peer._max_span_width)
    entity_of = Targets.of(text, gold).entity_of
    labels = torch.tensor([[entity_of.get((first, last), -1) for first, last in spans.tolist()]])
    tokens = {"tokens": {"tokens": torch.ones(1, len(text), dtype=torch.long)}}
    return peer(tokens, torch.from_numpy(spans)[None], labels if labelled else None)


def predict(peer: Any, example: Example) -> Document:
    with torch.no_grad():
        (clusters,) = peer.make_output_human_readable(run(peer, example, False))["clusters"]
    return apply_links(
        *example, [Link(other, first) for first, *rest in clusters for other in rest]
    )


def main() -> None:
    config = configs.evaluate(Path("baselines/c2f.jsonnet"))
    trainer = config["trainer"]
    torch.manual_seed(config["pytorch_seed"])
    random.seed(config["random_seed"])
    train, dev = (
        [(document, Analyser()(document)) for document in load_labelled(config[key])]
        for key in ("train_data_path", "validation_data_path")
    )
    peer = build_peer(SpanRankerSettings.parse(config["model"]["network"]))
    # Its own metrics are not used, and take much of a step.
    peer._mention_recall = peer._conll_coref_scores = lambda *arguments: None
    optimizer = torch.optim.AdamW(peer.parameters(), LEARNING_RATE)
    warmup = trainer["learning_rate_scheduler"]["warmup_steps"]
    schedule = get_linear_schedule_with_warmup(
        optimizer, warmup, trainer["num_epochs"] * len(train)
    )
    results = []
    for _ in range(trainer["num_epochs"]):
        for example in random.sample(train, len(train)):
            optimizer.zero_grad()
            run(peer.train(), example, True)["loss"].backward()
            torch.nn.utils.clip_grad_norm_(peer.parameters(), trainer["grad_norm"])
            optimizer.step()
            schedule.step()
        predicted = [predict(peer.eval(), example) for example in dev]
        results.append(score([gold for gold, _ in dev], predicted)["conll"])
        print(f"epoch {len(results)}: {100 * results[-1]:.1f}", file=sys.stderr)
    print(
        json.dumps({"seed": config["pytorch_seed"], "dev_conll": max(results), "epochs": results})
    )


if __name__ == "__main__":
    main()
