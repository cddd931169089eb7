"""What our AllenNLP models share, and the sieve as one."""

from abc import ABC, abstractmethod
from typing import Any

import torch
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.nn import RegularizerApplicator

from korcoref.analysis.analysis import Analysis
from korcoref.core.links import Link
from korcoref.document.record import to_record
from korcoref.plugin.metric import CorefMetric
from korcoref.plugin.reader import Example
from korcoref.saved.archive import FORMAT_VERSION, check_version
from korcoref.systems.interface import apply_links
from korcoref.systems.sieve.sieve import Sieve


class CorefModel(Model, ABC):
    default_predictor = "korcoref"
    scores_training = False

    def __init__(
        self,
        vocab: Vocabulary,
        format_version: int,
        metric: dict[str, str] | None,
        regularizer: RegularizerApplicator | None = None,
    ) -> None:
        super().__init__(vocab, regularizer)
        check_version(format_version, "the model")
        self._metric = CorefMetric(**(metric or {}))

    @abstractmethod
    def link(self, text: Analysis) -> list[Link]: ...

    def forward(self, examples: list[Example]) -> dict[str, Any]:
        return {"document": [self._judge(example, self.link(example.text)) for example in examples]}

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        return {} if self.training and not self.scores_training else self._metric.get_metric(reset)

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
