"""AllenNLP's registered modules as layers of our networks, which take one text and no padding."""

import inspect
from collections.abc import Sequence
from typing import Any

import torch
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.modules import Seq2SeqEncoder, TokenEmbedder
from allennlp.modules.matrix_attention import MatrixAttention
from torch import Tensor, nn

from korcoref.analysis.analysis import Analysis
from korcoref.core.errors import InputError
from korcoref.encoders.encoder import Encoder
from korcoref.encoders.pooling import pool


def _build(base: Any, values: dict[str, Any], **sizes: int) -> Any:
    """A class takes those of `sizes` that it has an argument for."""
    try:
        return base.from_params(Params(values), **sizes)
    except ConfigurationError as error:
        raise InputError(f"cannot build a {base.__name__}: {error}") from None


class Rnn(nn.Module):
    def __init__(self, values: dict[str, Any], input_size: int) -> None:
        super().__init__()
        self.part = _build(Seq2SeqEncoder, values, input_size=input_size, input_dim=input_size)
        self.output_size = self.part.get_output_dim()

    def forward(self, sequence: Tensor) -> Tensor:
        mask = sequence.new_ones(1, len(sequence), dtype=torch.bool)
        return self.part(sequence[None], mask)[0]


class Attention(nn.Module):
    def __init__(self, values: dict[str, Any], size: int) -> None:
        super().__init__()
        names = ("matrix_1_dim", "matrix_2_dim", "tensor_1_dim", "tensor_2_dim")
        self.part = _build(MatrixAttention, values, **dict.fromkeys(names, size))

    def forward(self, sources: Tensor, targets: Tensor) -> Tensor:
        return self.part(sources[None], targets[None])[0]


class Embedder(nn.Module):
    """Takes the place of `encoder`, of which it uses the subtokens and the windows alone."""

    def __init__(self, values: dict[str, Any], encoder: Encoder) -> None:
        super().__init__()
        self.pieces, self._reader = encoder.pieces, encoder.reader
        subtokens = encoder.source.tokenizer.get_vocab_size()
        self.part = _build(TokenEmbedder, values, num_embeddings=subtokens)
        self.output_size = self.part.get_output_dim()
        self._takes_mask = "mask" in inspect.signature(self.part.forward).parameters
        self.place = nn.Buffer(torch.zeros(()), persistent=False)  # Moves to the device with it.

    def forward(self, text: Analysis) -> Tensor:
        pieces = self.pieces(text)
        if not len(pieces.ids):
            return self.place.new_zeros(len(text), self.output_size)
        return pool(pieces, self._reader.read(self._run, [pieces.ids])[0][0])

    def _run(self, windows: Sequence[Tensor]) -> list[list[Tensor]]:
        def embed(ids: Tensor) -> Tensor:
            mask = {"mask": torch.ones_like(ids, dtype=torch.bool)} if self._takes_mask else {}
            return self.part(ids, **mask)

        return [[embed(window[None].to(self.place.device))[0]] for window in windows]
