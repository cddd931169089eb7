"""A packaged model's text-only scores, a JSON line each: packaged_scores.py NAME [COREFUD_FILE]

The last line sets the default, int8, beside float32.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from typing import Any

from korcoref import Document, Resolver, load, score
from korcoref.corpora.sources import load_labelled
from korcoref.formats.koconovel import join_scenes

Rows = Iterator[tuple[str, dict[str, Any]]]


def raw(documents: list[Document]) -> list[Document]:
    return [Document(document.text, document.id) for document in documents]


def wiki_rows(resolver: Resolver, corefud: str) -> Rows:
    gold = load_labelled("ecmt:test")
    own = list(resolver.stream(gold))
    yield "ecmt:test, its own morphemes", score(gold, own)
    yield "ecmt:test, rebuilt text through Kiwi", score(gold, resolver.stream(raw(gold)))
    other = load_labelled(corefud)
    yield "CorefUD, raw text", score(other, resolver.stream(raw(other)))
    yield "ecmt:test, in float32", _in_float32("wiki", gold, gold, own)


def novel_rows(resolver: Resolver) -> Rows:
    gold, novels = load_labelled("koconovel:test"), load_labelled("koconovel:whole:test")
    scenes = list(resolver.stream(raw(gold)))
    yield "koconovel:test, scenes", score(gold, scenes)
    yield "whole novels, scene by scene", score(novels, [_joined(n.id, scenes) for n in novels])
    yield "whole novels, at once", score(novels, resolver.stream(raw(novels)))
    yield "koconovel:test, in float32", _in_float32("novel", gold, raw(gold), scenes)


def _in_float32(
    name: str, gold: list[Document], inputs: list[Document], quick: list[Document]
) -> dict[str, Any]:
    exact = list(load(name, precision="float32").stream(inputs))
    one, other = (
        [{frozenset(m.span for m in cluster) for cluster in d.clusters} for d in documents]
        for documents in (exact, quick)
    )
    return score(gold, exact) | {
        "documents": len(one),
        "documents_that_differ": sum(a != b for a, b in zip(one, other, strict=True)),
        "conll_of_int8_against_it": score(exact, quick)["conll"],
    }


def _joined(novel: str, scenes: list[Document]) -> Document:
    """The scenes' predicted clusters side by side: none crosses a scene."""
    own = [scene for scene in scenes if scene.id.rpartition("/")[0] == novel]
    labelled = [
        Document(
            s.text,
            extra={
                "characters": [
                    [*m.span, f"{s.id} {n}"] for n, c in enumerate(s.clusters) for m in c
                ]
            },
        )
        for s in own
    ]
    return join_scenes(novel, labelled)


if __name__ == "__main__":
    model = sys.argv[1]
    rows = wiki_rows(load(model), sys.argv[2]) if model == "wiki" else novel_rows(load(model))
    for data, scores in rows:
        print(json.dumps({"model": model, "data": data, **scores}), flush=True)
