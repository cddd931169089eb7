"""Where the dependency and entity features come from."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from korcoref.analysis.dependency import dependency_label, label_from_parse
from korcoref.analysis.entities import entity_type, type_from_file
from korcoref.analysis.structure import Structure
from korcoref.core.errors import InputError
from korcoref.core.values import Labelled
from korcoref.korean.cleaning import clean

Labels = tuple[list[str] | None, list[str] | None]
"""A dependency label and an entity type for each morpheme. None leaves them to the rules."""

_SPACY_MODEL = "ko_core_news_md"


def dependencies_by_rule(text: Structure) -> list[str]:
    labels: list[str] = []
    for word in text.words:
        labels += [dependency_label(text.morphemes[word.start : word.stop])] * len(word)
    return labels


def entities_by_rule(text: Structure) -> list[str]:
    labels = ["O"] * len(text)
    for head in text.heads:
        labels[head] = entity_type(text.morphemes[text.run_starts[head] : head + 1])
    return labels


def annotate_with_spacy(text: Structure) -> Labels:
    readable = clean(text.raw)
    parsed = _spacy_model()(readable.text)
    relations = (Labelled(*readable.to_source(t.idx, t.idx + len(t)), t.dep_) for t in parsed)
    names = (Labelled(*readable.to_source(e.start_char, e.end_char), e.label_) for e in parsed.ents)
    return project_dependencies(text, relations), project_entities(text, names)


def project_dependencies(text: Structure, relations: Iterable[Labelled]) -> list[str]:
    labels = ["X"] * len(text)
    for start, end, relation in relations:
        if inside := text.index.overlapping(start, end):
            label = label_from_parse([text.morphemes[i] for i in inside], relation)
            labels[inside[0] : inside[-1] + 1] = [label] * (inside[-1] + 1 - inside[0])
    return labels


def project_entities(text: Structure, entities: Iterable[Labelled]) -> list[str]:
    labels = ["O"] * len(text)
    for start, end, label in entities:
        for position in text.index.overlapping(start, end):
            labels[position] = type_from_file(label)
    return labels


ANNOTATORS: dict[str, Callable[[Structure], Labels]] = {
    "rules": lambda text: (None, None),
    "spacy": annotate_with_spacy,
}


@cache
def _spacy_model() -> Any:
    try:
        import spacy

        return spacy.load(_SPACY_MODEL)
    except (ImportError, OSError):
        raise InputError(
            f"the spacy annotator needs spaCy and its Korean model: pip install spacy && python -m "
            f"spacy download {_SPACY_MODEL} (in conda, spacy-model-{_SPACY_MODEL})"
        ) from None
