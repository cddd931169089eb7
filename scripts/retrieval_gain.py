"""How often BM25 finds the right chunk, with and without the names that `chunks` adds.

    korcoref predict open:test -o test.jsonl
    python scripts/retrieval_gain.py open:test test.jsonl

A query is an entity's proper name, with a few words of a sentence that means the entity without
naming it. The gold alone decides the queries. All documents' chunks are in one index, and a chunk
is right if it holds the sentence. A JSON line is printed for the plain chunks, for those named
from the predictions, and for those named from the gold.
"""

from __future__ import annotations

import argparse
import json
import random
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from rank_bm25 import BM25Okapi

from korcoref import Document, read
from korcoref.corpora.sources import load_labelled
from korcoref.document.rewriting import Options
from korcoref.document.rewriting.edits import Plan
from korcoref.korean.kiwi import tokenize
from korcoref.scoring.scorer import pair_documents

CONTENT = ("NNG", "NNP", "NR", "VV", "VA", "XR", "SL", "SH", "SN")
RANKS = (1, 3, 5)


class Query(NamedTuple):
    terms: list[str]
    document: int
    position: int


@cache
def terms(text: str) -> list[str]:
    return [morpheme.form for morpheme in tokenize(text)[0] if morpheme.tag in CONTENT]


def queries(gold: Document, number: int, words: int) -> Iterator[Query]:
    plan = Plan(gold, Options())
    uses = [(mention, mention) for mention in gold.mentions]
    uses += [(subject.predicate, subject.antecedent) for subject in gold.dropped_subjects]
    sentences = {
        (plan.context.sentence(place.start), plan.entities[mention.span]): place
        for place, mention in uses
    }
    for (span, entity), place in sentences.items():
        if not (entity.name and entity.is_named):
            continue
        name = terms(entity.name.text)
        inside = plan.context.morphemes(*span)
        others = (m for m in inside if not place.start <= m.start < place.end)
        content = sorted({m.form for m in others if m.tag in CONTENT})
        if name and {m.form for m in inside}.isdisjoint(name) and len(content) >= words:
            drawn = random.Random(f"{gold.id} {span}").sample(content, words)
            yield Query(name + drawn, number, place.start)


def ranks(documents: Sequence[Document], asked: Sequence[Query], size: int) -> np.ndarray:
    """Where the right chunk comes for each query; behind all that score the same."""
    chunks = [(n, chunk) for n, document in enumerate(documents) for chunk in document.chunks(size)]
    index = BM25Okapi([terms(chunk.text) for _, chunk in chunks])
    found = []
    for query in asked:
        scores = index.get_scores(query.terms)
        right = next(
            i for i, (n, c) in enumerate(chunks) if n == query.document and query.position < c.end
        )
        found.append((scores >= scores[right]).sum())
    return np.array(found)


def interval(gains: np.ndarray, asked: Sequence[Query]) -> list[float]:
    """95% of the mean gains over 2,000 resamplings of the documents."""
    owners = [query.document for query in asked]
    totals, counts = np.bincount(owners, gains), np.bincount(owners)
    drawn = np.random.default_rng(0).choice(np.unique(owners), (2000, len(set(owners))))
    means = totals[drawn].sum(1) / counts[drawn].sum(1)
    return np.quantile(means, [0.025, 0.975]).round(4).tolist()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("gold", help="a file or CORPUS:SPLIT")
    parser.add_argument("predictions")
    parser.add_argument("--size", type=int, nargs="+", default=[200, 500])
    parser.add_argument("--words", type=int, default=2, help="of the sentence, in a query")
    arguments = parser.parse_args()
    pairs = pair_documents(load_labelled(arguments.gold), read(arguments.predictions))
    golds, systems = zip(*pairs, strict=True)
    if any(gold.text != system.text for gold, system in pairs):
        parser.error("the predictions must have the gold's own texts")
    asked = [query for n, gold in enumerate(golds) for query in queries(gold, n, arguments.words)]
    plain = [Document(gold.text) for gold in golds]
    for size in arguments.size:
        found = {
            name: ranks(documents, asked, size)
            for name, documents in (("plain", plain), ("predicted", systems), ("gold", golds))
        }
        for name, places in found.items():
            recalls = {f"recall@{k}": round(float((places <= k).mean()), 4) for k in RANKS}
            gains = (places == 1).astype(float) - (found["plain"] == 1)
            row = {"size": size, "chunks": name, "queries": len(asked), **recalls}
            print(json.dumps(row | {"gain@1, 95%": interval(gains, asked)}), flush=True)


if __name__ == "__main__":
    main()
