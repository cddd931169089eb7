"""Every registered network as an AllenNLP model."""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Optional

import torch
from allennlp.common import Registrable
from allennlp.common.util import is_distributed
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.nn import InitializerApplicator, RegularizerApplicator
from torch import Tensor

from korcoref.analysis.analysis import Analysis
from korcoref.core.links import Link
from korcoref.plugin.models import CorefModel
from korcoref.plugin.reader import Example
from korcoref.predict.segments import link_in_segments
from korcoref.saved.closing import RECORD, TrainedWith
from korcoref.systems.neural.registry import build_network, built_in_networks, find_network
from korcoref.systems.registry import registered_names


class NetworkModel(CorefModel):
    kind: str

    def __init__(
        self,
        vocab: Vocabulary,
        network: dict[str, Any],
        format_version: int = 1,
        metric: dict[str, str] | None = None,
        score_training: bool = False,
        # AllenNLP builds no object for an annotation with `|`.
        initializer: Optional[InitializerApplicator] = None,  # noqa: UP045
        regularizer: Optional[RegularizerApplicator] = None,  # noqa: UP045
        serialization_dir: str | None = None,
    ) -> None:
        super().__init__(vocab, format_version, metric, regularizer)
        self.scores_training = score_training
        folder = Path(serialization_dir) if serialization_dir else None
        trained_with = TrainedWith.version_1() if format_version == 1 else TrainedWith()
        if folder and (folder / RECORD).is_file():
            trained_with = TrainedWith.read(folder)
        self.network = build_network(self.kind, trained_with.close(network), folder)
        if folder and format_version > 1 and not (folder / RECORD).is_file():
            TrainedWith.of(self.network).write(folder)
        if initializer:
            initializer(self)

    def link(self, text: Analysis) -> list[Link]:
        return link_in_segments(self.network.link, text)

    def forward(self, examples: list[Example]) -> dict[str, Any]:
        losses: list[Tensor] = []
        output: dict[str, Any] = {}
        with self.network.caching():
            if self.training:
                losses = self._learn([each for each in examples if each.text.mention_heads])
                if self.scores_training:
                    self._score_training(examples)
            else:
                output["document"] = [self._validate(example, losses) for example in examples]
        if not losses or (self.training and is_distributed()):
            # A text without nouns trains nothing, but each worker must report every gradient.
            losses.append(0 * torch.stack([weight.sum() for weight in self.parameters()]).sum())
        return output | {"loss": torch.stack(losses).sum() / len(examples)}

    def _learn(self, examples: list[Example]) -> list[Tensor]:
        texts, golds = [each.text for each in examples], [each.gold for each in examples]
        return [self.network.batch_loss(texts, golds)] if examples else []

    def _validate(self, example: Example, losses: list[Tensor]) -> dict[str, Any]:
        def link(part: Analysis) -> list[Link]:
            scores = self.network(part)
            losses.append(self.network.loss(scores, self.network.targets(part, example.gold)))
            return self.network.links_from(scores, part)

        return self._judge(example, link_in_segments(link, example.text))

    @torch.no_grad()
    def _score_training(self, examples: list[Example]) -> None:
        """Without dropout, as dev is scored. A part of a document has no gold of its own."""
        self.eval()
        for example in examples:
            if example.is_whole:
                self._validate(example, [])
        self.train()


class _Networks(Mapping[str, tuple[type, None]]):
    """Looked up when asked for, since AllenNLP imports a user's package after this plugin."""

    def __getitem__(self, kind: str) -> tuple[type, None]:
        if find_network(kind) is None:
            raise KeyError(kind)
        return _model_class(kind), None

    def __iter__(self) -> Iterator[str]:
        return iter(sorted({*built_in_networks(), *registered_names()}))

    def __len__(self) -> int:
        return sum(1 for _ in self)


@cache
def _model_class(kind: str) -> type:
    return type(NetworkModel.__name__, (NetworkModel,), {"kind": kind})


_networks: Any = _Networks()
Registrable._registry[Model] = ChainMap(Registrable._registry[Model], _networks)
