"""Accuracy of the rule-made dependency labels on a KLUE-DP file: dependency_accuracy.py FILE"""

from __future__ import annotations

import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from korcoref.analysis.analysis import Analyser
from korcoref.analysis.dependency import dependency_label
from korcoref.core.values import Morpheme
from korcoref.document import Document
from korcoref.korean.tags import sejong_tag


def measure(path: Path) -> dict[str, float]:
    hits: defaultdict[str, list[bool]] = defaultdict(list)
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if line and line[0] != "#"]
        text = Analyser()(Document(" ".join(row[1] for row in rows)))
        start = 0
        for _, word, lemmas, tags, _, label in rows:
            inside = text.index.overlapping(start, start + len(word))
            pairs = zip(lemmas.split(), tags.split("+"), strict=False)
            given = [Morpheme(0, 0, form, sejong_tag(tag) or "NA") for form, tag in pairs]
            found = {
                "Kiwi": text.dependencies[inside[-1]] if inside else "",
                "KLUE's morphemes": dependency_label(given),
            }
            for source, guess in found.items():
                hits[f"{source}, all words"].append(guess == label)
                if label.startswith("NP"):
                    hits[f"{source}, noun phrases"].append(guess == label)
            start += len(word) + 1
    return {name: fmean(values) for name, values in sorted(hits.items())}


if __name__ == "__main__":
    for name, accuracy in measure(Path(sys.argv[1])).items():
        print(f"{name}: {accuracy:.1%}")
