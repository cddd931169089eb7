"""The loss of a batch: finding mentions, their starts, their antecedents and dropped subjects."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from korcoref.systems.neural.head_linker.decoding import Scores
from korcoref.systems.neural.head_linker.inputs import padded
from korcoref.systems.neural.head_linker.labels import Labels
from korcoref.systems.neural.head_linker.relations import pick
from korcoref.systems.neural.layers.basic import MASKED

_SUBJECT_WEIGHT = 2.0  # A text has few predicates beside its mentions.
_IMITATION_WEIGHT = 4.0


def summed_loss(scores: Scores[Tensor], labels: Sequence[Labels]) -> Tensor:
    device, rows = scores.mention.device, scores.rows
    mention, start, entity, antecedent, subject, has_subject_label = (
        torch.from_numpy(padded(field, filler, np.float32)).to(device, non_blocking=True)
        for field, filler in zip(zip(*labels, strict=True), (-1, 0, -1, 0, 0, 0), strict=True)
    )
    is_kept, entities = rows >= 0, entity.gather(1, rows.clamp_min(0))
    wanted = pick(antecedent.flatten(2), rows).unflatten(2, (-1, 2))
    detection = functional.binary_cross_entropy_with_logits(
        scores.mention, mention.clamp_min(0), (mention >= 0).float(), reduction="sum"
    )
    starts = -(scores.start * pick(start, rows)).sum(dim=2)
    links = _pointer_loss(scores.antecedent, entities, wanted)
    subjects = _pointer_loss(scores.subject, entities, subject) * has_subject_label
    return detection + ((starts + links) * is_kept).sum() + _SUBJECT_WEIGHT * subjects.sum()


def imitation_loss(states: Tensor, taught: Sequence[np.ndarray | None]) -> Tensor | float:
    """How far the morphemes' states are from the teacher's, in the texts that have those."""
    errors = (
        (own[: len(wanted)].float() - torch.from_numpy(wanted).to(own.device)).square()
        for own, wanted in zip(states, taught, strict=True)
        if wanted is not None
    )
    return _IMITATION_WEIGHT * sum(error.mean(dim=1).sum() for error in errors)


def _pointer_loss(choices: Tensor, entities: Tensor, wanted: Tensor) -> Tensor:
    """[texts, pointers]: the cross-entropy over entities. One with no mention in reach is none."""
    targets = choices[:, :, None, 1:]  # [texts, pointers, 1, kept]
    is_member = (entities[:, None, None] == wanted[..., :1]) & (targets > MASKED / 2)
    totals = torch.where(is_member, targets, MASKED).logsumexp(dim=3)  # [texts, pointers, options]
    shares = wanted[..., 1] * is_member.any(dim=3)
    return -(shares * totals).sum(dim=2) - (1 - shares.sum(dim=2)).clamp_min(0) * choices[:, :, 0]
