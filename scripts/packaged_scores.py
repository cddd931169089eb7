"""The packaged models' text-only scores, a JSON line each: packaged_scores.py COREFUD_FILE"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

from korcoref import Document, Resolver, score
from korcoref.corpora.sources import load_labelled
from korcoref.formats.koconovel import join_scenes
from korcoref.saved.loading import open_saved
from korcoref.segments import link_in_segments


def raw(documents: list[Document]) -> list[Document]:
    return [Document(document.text, document.id) for document in documents]


def wiki_rows(resolver: Resolver, corefud: str) -> Iterator[tuple[str, dict[str, Any]]]:
    gold = load_labelled("ecmt:test")
    yield "ecmt:test, its own morphemes", score(gold, resolver.stream(gold))
    yield "ecmt:test, rebuilt text through Kiwi", score(gold, resolver.stream(raw(gold)))
    gold = load_labelled(corefud)
    yield "CorefUD, raw text", score(gold, resolver.stream(raw(gold)))


def novel_rows(resolver: Resolver, corefud: str) -> Iterator[tuple[str, dict[str, Any]]]:
    gold, novels = load_labelled("koconovel:test"), load_labelled("koconovel:whole:test")
    scenes = list(resolver.stream(raw(gold)))
    yield "koconovel:test, scenes", score(gold, scenes)
    yield "whole novels, scene by scene", score(novels, [_joined(n.id, scenes) for n in novels])
    yield "whole novels, at once", score(novels, resolver.stream(raw(novels)))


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
    for name, rows in (("wiki", wiki_rows), ("novel", novel_rows)):
        with open_saved(name) as saved:
            network = saved.network()
        with network.caching():
            resolver = Resolver(saved.description.analyser, partial(link_in_segments, network.link))
            for data, scores in rows(resolver, sys.argv[1]):
                print(json.dumps({"model": name, "data": data, **scores}), flush=True)
