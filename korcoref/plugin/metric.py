"""The scorer as an AllenNLP metric."""

import torch
import torch.distributed
from allennlp.common.util import is_distributed
from allennlp.training.metrics import Metric

from korcoref.core.errors import require_choice
from korcoref.document import Document
from korcoref.scoring.matching import MATCHES, SINGLETONS
from korcoref.scoring.metrics import METRICS, no_counts, summarise
from korcoref.scoring.scorer import count_document


@Metric.register("korcoref")
class CorefMetric(Metric):
    supports_distributed = True

    def __init__(self, match: str = "head", singletons: str = "drop") -> None:
        require_choice("metric.match", match, MATCHES)
        require_choice("metric.singletons", singletons, SINGLETONS)
        self._options = match, singletons
        self.reset()

    def __call__(self, predicted: Document, gold: Document) -> None:
        self._counts += count_document(gold, predicted, *self._options)

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        """The running CoNLL F1 of this worker or, on `reset`, every figure over all workers."""
        if not reset:
            return {"conll": summarise(self._counts)["conll"]}
        counts = torch.from_numpy(self._counts)
        if is_distributed():
            counts = counts.cuda() if torch.distributed.get_backend() == "nccl" else counts
            torch.distributed.all_reduce(counts)
        summary = summarise(counts.cpu().numpy())
        self.reset()
        details = {f"{m}_{key}": value for m in METRICS for key, value in summary[m].items()}
        return {"conll": summary["conll"], **details}

    def reset(self) -> None:
        self._counts = no_counts()
