"""Rewriting's precision and coverage at each threshold, a JSON line each.

    korcoref predict open:dev -o dev.jsonl
    python scripts/rewriting_threshold.py open:dev dev.jsonl

The last line has the threshold to use: of those that keep the coverage, the lowest that reaches
the precision, or else the most precise.
"""

from __future__ import annotations

import argparse
import json

from korcoref import read
from korcoref.corpora.sources import load_labelled
from korcoref.scoring.heads import analysed
from korcoref.scoring.rewriting import score_rewriting
from korcoref.scoring.scorer import pair_documents

THRESHOLDS = (0.0, *(percent / 100 for percent in range(40, 100, 2)))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("gold", help="a file or CORPUS:SPLIT")
    parser.add_argument("predictions")
    parser.add_argument("--precision", type=float, default=0.97)
    parser.add_argument("--coverage", type=float, default=0.62)
    parser.add_argument("--subjects", action="store_true", help="count restored subjects too")
    arguments = parser.parse_args()
    found = pair_documents(load_labelled(arguments.gold), read(arguments.predictions))
    pairs = [(analysed(gold), analysed(system)) for gold, system in found]
    rows = []
    for threshold in THRESHOLDS:
        scores = score_rewriting(pairs, threshold=threshold, subjects=arguments.subjects)
        rows.append({"threshold": threshold, **scores})
        print(json.dumps(rows[-1]), flush=True)
    allowed = [row for row in rows if row["coverage"] >= arguments.coverage] or rows[:1]
    best = max(allowed, key=lambda row: min(row["precision"], arguments.precision))
    print(json.dumps({"chosen": best}))


if __name__ == "__main__":
    main()
