"""A network: each noun chooses an earlier noun, or none, by a bilinear score.

allennlp train examples/pair_ranker.jsonnet --include-package examples.pair_ranker
"""

import torch
from torch import Tensor, nn

import korcoref


@korcoref.register("pair_ranker")
class PairRanker(korcoref.Network[Tensor]):
    class Settings(korcoref.NetworkSettings):
        size: int = 64

    def __init__(self, settings: Settings, encoder: nn.Module) -> None:
        super().__init__()
        self.inputs = korcoref.MorphemeInputs(encoder, settings.inputs)
        self.as_mention = nn.Linear(self.inputs.output_size, settings.size)
        self.as_antecedent = nn.Linear(self.inputs.output_size, settings.size)

    def forward(self, text: korcoref.Analysis) -> Tensor:
        heads = self.inputs(text)[text.mention_heads]  # [heads, width]
        scores = self.as_mention(heads) @ self.as_antecedent(heads).T
        is_earlier = torch.ones_like(scores).tril(-1).bool()
        # [heads, 1 + heads]; column 0 stands for no antecedent.
        return nn.functional.pad(scores.masked_fill(~is_earlier, -1e4), (1, 0)).log_softmax(1)

    def targets(self, text: korcoref.Analysis, gold: korcoref.Document) -> list[int]:
        """For each head, the column of its entity's previous mention."""
        entity_of = {last: e for (_, last), e in super().targets(text, gold).entity_of.items()}
        columns, latest = [], {}
        for column, head in enumerate(text.mention_heads, 1):
            columns.append(latest.get(entity_of.get(head), 0))
            if head in entity_of:
                latest[entity_of[head]] = column
        return columns

    def loss(self, scores: Tensor, targets: list[int]) -> Tensor:
        return -scores[range(len(targets)), targets].sum()

    def decode(self, scores: Tensor, text: korcoref.Analysis) -> list[korcoref.Link]:
        mentions = [(text.word_start(head), head) for head in text.mention_heads]
        return [
            korcoref.Link(mentions[row], mentions[column - 1], scores[row, column].exp().item())
            for row, column in enumerate(scores.argmax(1).tolist())
            if column
        ]
