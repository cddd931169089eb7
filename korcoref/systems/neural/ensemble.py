"""Several trained networks of one kind as one."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

import torch
from pydantic import Field
from torch import Tensor, nn

from korcoref.analysis.analysis import Analysis
from korcoref.core.links import Link
from korcoref.core.settings import Settings
from korcoref.document import Document
from korcoref.systems.neural.network import Network, Scores
from korcoref.systems.steps import Choices


class Members(Settings):
    members: Annotated[tuple[dict[str, Any], ...], Field(min_length=1)]


class Ensemble(Network[Scores]):
    """A subclass combines the members' scores in `forward`. The first member does the rest."""

    member: ClassVar[type[Network[Any]]]

    def __init__(self, members: Sequence[Network[Scores]]) -> None:
        super().__init__()
        self.members: Any = nn.ModuleList(members)
        self.settings = members[0].settings

    def targets(self, text: Analysis, gold: Document) -> Any:
        return self.members[0].targets(text, gold)

    def loss(self, scores: Scores, targets: Any) -> Tensor:
        return self.members[0].loss(scores, targets)

    def decode(self, scores: Scores, text: Analysis) -> list[Link]:
        return self.members[0].decode(scores, text)

    def choices(self, scores: Scores) -> Choices | None:
        return self.members[0].choices(scores)


def mean_probability(log_probabilities: list[Tensor]) -> Tensor:
    return torch.stack(log_probabilities).logsumexp(dim=0) - math.log(len(log_probabilities))
