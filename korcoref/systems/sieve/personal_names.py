"""Rules about the names of people, which mend what a network decodes."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from korcoref.analysis.analysis import Analysis
from korcoref.core.links import Extent, Link
from korcoref.korean.lexicon import SURNAMES, TITLES
from korcoref.korean.tags import NAMES


def different_people(text: Analysis, extents: Sequence[Extent]) -> np.ndarray:
    """[mentions, mentions]: whether both are full names with a title, and the names differ."""

    def full_name(head: int) -> str:
        is_titled = text.forms[head] in TITLES and text.run_starts[head] < head
        name = text.forms[head - 1] if is_titled and text.tags[head - 1] == "NNP" else ""
        return name if len(name) == 3 and name[0] in SURNAMES else ""

    names = np.array([full_name(head) for _, head in extents])
    return np.asarray((names[:, None] != names) & (names[:, None] != "") & (names != ""))


def join_titles(text: Analysis, links: list[Link]) -> list[Link]:
    """In 김민수 대표, a mention of either word becomes one of both."""
    extents = {extent for link in links if link.antecedent for extent in link[:2] if extent}
    whole: dict[Extent, Extent] = {}
    for first, head in extents:
        if (
            text.forms[head] in TITLES
            and text.run_starts[head] < head
            and text.tags[head - 1] in NAMES
        ):
            names = [extent for extent in extents if extent[1] == head - 1]
            start = min(first, text.word_start(head - 1), *(name[0] for name in names))
            whole.update(dict.fromkeys([(first, head), *names], (start, head)))
    return [
        link._replace(
            mention=whole.get(link.mention, link.mention),
            antecedent=link.antecedent and whole.get(link.antecedent, link.antecedent),
        )
        for link in links
    ]
