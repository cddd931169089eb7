"""Rules about the names of people, which mend what a network decodes."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from korcoref.analysis.analysis import Analysis
from korcoref.core.links import Extent, Link
from korcoref.korean.lexicon import SURNAMES, TITLES
from korcoref.korean.tags import NAMES


def full_name(text: Analysis, head: int) -> str:
    """김민수 for the head of 김민수 대표. Empty unless a surname and a given name have a title."""
    is_titled = text.forms[head] in TITLES and text.run_starts[head] < head
    name = text.forms[head - 1] if is_titled and text.tags[head - 1] == "NNP" else ""
    return name if len(name) == 3 and name[0] in SURNAMES else ""


def different_people(text: Analysis, extents: Sequence[Extent]) -> np.ndarray:
    """[mentions, mentions]: whether both are full names with a title, and the names differ."""
    names = np.array([full_name(text, head) for _, head in extents])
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
    alone = (link.mention for link in links if link.antecedent is None)
    by_word = {word: joined for joined in whole.values() for word in (joined[1] - 1, joined[1])}
    whole |= {e: by_word[e[1]] for e in alone if e[1] in by_word and e not in extents}
    return [
        link._replace(
            mention=whole.get(link.mention, link.mention),
            antecedent=link.antecedent and whole.get(link.antecedent, link.antecedent),
        )
        for link in links
    ]
