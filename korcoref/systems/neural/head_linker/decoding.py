"""From one text's scores to links. Each mention joins its likeliest entity, not antecedent."""

from __future__ import annotations

import math
from typing import Generic, Literal, NamedTuple, TypeVar

import numpy as np

from korcoref.analysis.analysis import Analysis
from korcoref.core.links import Extent, Link
from korcoref.core.settings import Settings, Share
from korcoref.systems.neural.head_linker.names import Namings, proper_names
from korcoref.systems.neural.head_linker.predicates import final_predicates

Array = TypeVar("Array")


class Choice(Settings):
    least: Share = 0.4
    """An entity must be likelier than this to be chosen."""
    slope: float = 1.0
    shift: float = 0.0
    """With `slope`, maps the logit of that probability to the logit of the confidence."""


class Decoding(Settings):
    links: Choice = Choice()
    subjects: Choice = Choice()
    lone_names: Literal["all", "people", "none"] = "all"
    """Which names count as mentions in a segment that has them once. Another may have them too."""


class Scores(NamedTuple, Generic[Array]):
    """Of one text or, with a first dimension more, of a batch. The last three are logs."""

    mention: Array  # [heads], logits
    rows: Array  # [kept], which heads may be mentions; -1 pads a batch
    start: Array  # [kept, widths]
    antecedent: Array  # [kept, 1 + kept]; column 0 is none
    subject: Array  # [predicates, 1 + kept], likewise


def of_text(batch: Scores[np.ndarray], number: int) -> Scores[np.ndarray]:
    mention, rows, start, antecedent, subject = (field[number] for field in batch)
    kept = int((rows >= 0).sum())
    return Scores(
        mention, rows[:kept], start[:kept], antecedent[:kept, : kept + 1], subject[:, : kept + 1]
    )


def decode(text: Analysis, scores: Scores[np.ndarray], settings: Decoding) -> list[Link]:
    extents = kept_extents(text, scores)
    namings = Namings(text, extents)
    entities, chosen = find_entities(np.exp(scores.antecedent), settings.links, namings)
    links = [Link(extents[row], extents[best], sure) for row, (best, sure) in chosen.items()]
    alone = (row for row in range(len(extents)) if row not in chosen)
    links += [Link(extents[row], None) for row in alone if scores.mention[scores.rows[row]] > 0]
    for predicate, options in zip(
        text.derived(final_predicates), np.exp(scores.subject), strict=False
    ):
        if found := _choose(options, entities, settings.subjects):
            members = [extents[row] for row in np.flatnonzero(entities == entities[found[0]])]
            earlier = [extent for extent in members if extent[1] < predicate[0]]
            antecedent = earlier[-1] if earlier else members[0]
            links.append(Link(predicate, antecedent, found[1], is_dropped_subject=True))
    is_segment = text.context is not None and text.given is None
    return links + _lone_names(text, links, settings.lone_names) if is_segment else links


def _lone_names(text: Analysis, links: list[Link], wanted: str) -> list[Link]:
    extents = (extent for link in links for extent in link[:2] if extent)
    taken = {position for first, last in extents for position in range(first, last + 1)}
    return [
        Link((first, last), None)
        for first, last in proper_names(text)
        if taken.isdisjoint(range(first, last + 1))
        and (wanted == "all" or (wanted == "people" and text.entities[last] == "PER"))
    ]


def find_entities(
    probabilities: np.ndarray, choice: Choice, namings: Namings | None = None
) -> tuple[np.ndarray, dict[int, tuple[int, float]]]:
    """Each kept head's entity, named by its first row, and the antecedents with confidences."""
    entities, chosen = np.arange(len(probabilities)), {}
    for row in np.flatnonzero(1 - probabilities[:, 0] > choice.least).tolist():
        options = probabilities[row].copy()
        while (found := _choose(options, entities, choice)) and namings:
            barred = namings.misleading(row, np.flatnonzero(entities == entities[found[0]]))
            if not options[1:][barred].any():
                break
            options[1:][barred] = 0
        if found:
            entities[row], chosen[row] = entities[found[0]], found
    return entities, chosen


def _choose(options: np.ndarray, entities: np.ndarray, choice: Choice) -> tuple[int, float] | None:
    """The likeliest member of the likeliest entity, and the calibrated confidence."""
    totals = np.bincount(entities, options[1:])
    entity = totals.argmax()
    if totals[entity] <= choice.least:
        return None
    total = min(float(totals[entity]), 1 - 1e-6)
    logit = choice.slope * math.log(total / (1 - total)) + choice.shift
    return int((options[1:] * (entities == entity)).argmax()), 1 / (1 + math.exp(-logit))


def kept_extents(text: Analysis, scores: Scores[np.ndarray]) -> list[Extent]:
    kept = zip(scores.rows.tolist(), scores.start.tolist(), strict=True)
    return [_extent(text, text.mention_heads[row], widths) for row, widths in kept]


def _extent(text: Analysis, head: int, widths: list[float]) -> Extent:
    starts = text.possible_starts(head)[-len(widths) :]
    near = [first for first in starts if head - first < len(widths)] or starts[-1:]
    return max(near, key=lambda first: widths[min(head - first, len(widths) - 1)]), head
