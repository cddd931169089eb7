"""The registered models: thin wrappers round the networks and the sieve."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

import torch
from allennlp.common.util import is_distributed
from allennlp.data import Vocabulary
from allennlp.models import Model
from torch import Tensor

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.targets import Targets
from korcoref.core.links import Link
from korcoref.document.record import to_record
from korcoref.plugin.metric import CorefMetric
from korcoref.plugin.reader import Example
from korcoref.predict.segments import link_in_segments
from korcoref.saved.archive import FORMAT_VERSION, check_version
from korcoref.systems.interface import apply_links
from korcoref.systems.neural.registry import build_network
from korcoref.systems.sieve.sieve import Sieve


class CorefModel(Model, ABC):
    default_predictor = "korcoref"

    def __init__(
        self, vocab: Vocabulary, format_version: int, metric: dict[str, str] | None
    ) -> None:
        super().__init__(vocab)
        check_version(format_version, "the model")
        self._metric = CorefMetric(**(metric or {}))

    @abstractmethod
    def link(self, text: Analysis) -> list[Link]: ...

    def forward(self, examples: list[Example]) -> dict[str, Any]:
        return {"document": [self._judge(example, self.link(example.text)) for example in examples]}

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        return {} if self.training else self._metric.get_metric(reset)

    def _judge(self, example: Example, links: list[Link]) -> dict[str, Any]:
        predicted = apply_links(example.gold, example.text, links)
        self._metric(predicted, example.gold)
        return to_record(predicted)


@Model.register("sieve")
class SieveModel(CorefModel):
    def __init__(
        self,
        vocab: Vocabulary,
        rules: dict[str, Any] | None = None,
        format_version: int = FORMAT_VERSION,
        metric: dict[str, str] | None = None,
    ) -> None:
        super().__init__(vocab, format_version, metric)
        self._sieve = Sieve.from_settings(rules or {})
        # AllenNLP finds a model's device from its first parameter.
        self.device_marker = torch.nn.Parameter(torch.zeros(()), requires_grad=False)

    def link(self, text: Analysis) -> list[Link]:
        return self._sieve(text)


class NetworkModel(CorefModel):
    kind: str

    def __init__(
        self,
        vocab: Vocabulary,
        network: dict[str, Any],
        format_version: int = FORMAT_VERSION,
        metric: dict[str, str] | None = None,
        serialization_dir: str | None = None,
    ) -> None:
        super().__init__(vocab, format_version, metric)
        model_folder = Path(serialization_dir) if serialization_dir else None
        self.network = build_network(self.kind, network, model_folder)

    def link(self, text: Analysis) -> list[Link]:
        return link_in_segments(self.network.link, text)

    def forward(self, examples: list[Example]) -> dict[str, Any]:
        losses: list[Tensor] = []
        with self.network.caching():
            links = [self._run(example, losses) for example in examples]
        if not losses or (self.training and is_distributed()):
            # A text without nouns trains nothing, but each worker must report every gradient.
            losses.append(0 * torch.stack([weight.sum() for weight in self.parameters()]).sum())
        output: dict[str, Any] = {"loss": torch.stack(losses).sum() / len(examples)}
        if not self.training:
            output["document"] = list(map(self._judge, examples, links))
        return output

    def _run(self, example: Example, losses: list[Tensor]) -> list[Link]:
        def learn(part: Analysis) -> list[Link]:
            scores = self.network(part)
            losses.append(self.network.loss(scores, Targets.of(part, example.gold)))
            return [] if self.training else self.network.decode(scores, part)

        if self.training:
            return learn(example.text) if example.text.mention_heads else []
        return link_in_segments(learn, example.text)


@Model.register("head_pointer")
class HeadPointerModel(NetworkModel):
    kind = "head_pointer"


@Model.register("head_pointer_ensemble")
class PointerEnsembleModel(NetworkModel):
    kind = "head_pointer_ensemble"


@Model.register("span_ranker")
class SpanRankerModel(NetworkModel):
    kind = "span_ranker"


@Model.register("head_ranker")
class HeadRankerModel(NetworkModel):
    kind = "head_ranker"


@Model.register("head_ranker_ensemble")
class RankerEnsembleModel(NetworkModel):
    kind = "head_ranker_ensemble"
