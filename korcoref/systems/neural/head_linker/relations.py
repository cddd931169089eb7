"""How every two nodes stand to each other: distance, equal words, shared letters and speakers."""

from __future__ import annotations

import torch
from torch import Tensor

from korcoref.systems.neural.head_linker.inputs import LETTER_BUCKETS, WIDEST_MENTION

RELATIONS = 26


def pick(values: Tensor, positions: Tensor) -> Tensor:
    """[texts, length, width] at [texts, ...] positions gives [texts, ..., width]."""
    texts, length, width = values.size(0), values.size(1), values.size(2)
    starts = torch.arange(texts, device=values.device) * length
    flat = positions.flatten(1).clamp_min(0) + starts[:, None]
    return values.reshape(-1, width).index_select(0, flat.flatten()).view(*positions.shape, width)


def relate(firsts: Tensor, lasts: Tensor, keys: Tensor, letters: Tensor) -> Tensor:
    """[texts, RELATIONS, nodes, nodes], for nodes that cover the morphemes `firsts` to `lasts`."""
    sentence, turn, form, word, run, speaker, listener = pick(keys, lasts).unbind(2)

    def equal(one: Tensor, other: Tensor) -> Tensor:
        return (one[:, :, None] == other[:, None]) & (one[:, :, None] > 0)

    def apart(values: Tensor) -> Tensor:
        return values[:, :, None] - values[:, None]

    distance, sentences, turns = apart(lasts), apart(sentence).abs(), apart(turn).abs()
    are_spoken = (turn[:, :, None] > 0) & (turn[:, None] > 0)
    holds = (firsts[:, :, None] <= lasts[:, None]) & (distance > 0)
    initial = pick(letters, firsts)[:, :, 0]
    shared, sizes = _shared_letters(firsts, lasts, letters)
    directed = [equal(speaker, run), equal(listener, run), equal(listener, speaker), holds]
    directed.append(shared / sizes[:, :, None])
    columns = [
        *directed,
        *(column.transpose(1, 2) for column in directed),
        *(equal(values, values) for values in (form, word, run, speaker, initial)),
        *(sentences == count for count in range(3)),
        *(are_spoken & (turns == count) for count in range(3)),
        2 * shared == sizes[:, :, None] + sizes[:, None],
        distance > 0,
        (1 + distance.abs().clamp_max(800).float()).log() / 4,
        (1 + sentences.clamp_max(30).float()).log() / 2,
        4 / (4 + distance.abs().float()),
    ]
    return torch.stack([column.float() for column in columns], dim=1)


def _shared_letters(firsts: Tensor, lasts: Tensor, letters: Tensor) -> tuple[Tensor, Tensor]:
    """How many letters every two nodes have in common, and how many each has."""
    positions = lasts[:, :, None] - torch.arange(WIDEST_MENTION, device=lasts.device)
    is_inside = positions >= firsts.clamp_min(0)[:, :, None]
    used = (pick(letters, positions) * is_inside[..., None]).flatten(2)
    bags = used.new_zeros(used.size(0), used.size(1), LETTER_BUCKETS, dtype=torch.float32)
    bags = bags.scatter(2, used, (used > 0).float())
    return (bags @ bags.transpose(1, 2)).float(), bags.sum(2).clamp_min(1)
