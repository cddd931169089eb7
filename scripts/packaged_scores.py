"""A ready model's scores from raw text, as the lines of baselines/reports/packaged.jsonl."""

from __future__ import annotations

import argparse
import json
from pathlib import Path
from typing import Any

from korcoref import Document, load, write
from korcoref.corpora.open_corpus import REAL, WRITTEN
from korcoref.corpora.sources import load_labelled
from korcoref.scoring.confidence import calibration_error, judge_confidences
from korcoref.scoring.heads import analysed
from korcoref.scoring.rewriting import score_rewriting
from korcoref.scoring.scorer import by_genre, count_pair, total


def scores(gold: list[Document], answers: list[Document]) -> dict[str, Any]:
    pairs = list(zip(map(analysed, gold), answers, strict=True))
    counts = [count_pair(*pair, "head", "drop") for pair in pairs]
    found = total(counts)
    row = {key: found[key] for key in ("conll", "mentions", "dropped_subjects") if key in found}
    if not (groups := by_genre(gold, counts)):
        return row
    for name, genres in (("real", REAL), ("written", WRITTEN)):
        row[name] = total([each for genre in genres for each in groups.get(genre, [])])["conll"]
    judged = judge_confidences(pairs).items()
    return row | {
        "genres": {genre: total(group)["conll"] for genre, group in groups.items()},
        "calibration_error": {name: calibration_error(*rows) for name, rows in judged if rows.size},
        "rewriting": score_rewriting(pairs),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("data", nargs="+", help="labelled files or CORPUS:SPLIT")
    parser.add_argument("--precision")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="a folder for the predictions")
    arguments = parser.parse_args()
    resolver = load(arguments.model, precision=arguments.precision)
    for source in arguments.data:
        gold, name = load_labelled(source), Path(source).name
        answers = list(resolver.stream([Document(each.text, each.id) for each in gold]))
        if arguments.keep:
            write(answers, arguments.keep / f"{Path(source).name}.jsonl")
        row = {"model": arguments.model, "data": name, "precision": arguments.precision}
        print(json.dumps(row | scores(gold, answers)), flush=True)


if __name__ == "__main__":
    main()
