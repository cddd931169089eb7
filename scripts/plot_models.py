"""One picture of the ready models' accuracy against their speed, from the committed records."""

from __future__ import annotations

import argparse
import json
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, StrMethodFormatter

ROOT = Path(__file__).parent.parent
PEER = "the peer"
# By a part of the data's name.
PANELS = {
    "open:test": "open test (model-labelled)",
    "corefud-dev": "CorefUD dev (labelled by people)",
}
ABOVE, LEFT = {"xytext": (0, 6), "ha": "center"}, {"xytext": (-6, -6), "ha": "right"}
STYLE = {"svg.hashsalt": "korcoref", "font.size": 10}


def draw(speeds: dict[str, float], rows: list[dict]) -> Figure:
    """A model has a point where it has a speed, and a score in its default precision."""
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    panels = figure.subplots(1, len(PANELS), sharex=True, sharey=True)
    usual = [row for row in rows if row["model"] in speeds and not row.get("precision")]
    for axes, (data, title) in zip(panels, PANELS.items(), strict=True):
        scores = {row["model"]: 100 * row["conll"] for row in usual if data in row["data"]}
        if not scores:
            raise SystemExit(f"no model has both a speed and a score on {data}")
        for name, score in scores.items():
            axes.scatter(speeds[name], score, color="C0")
            place = LEFT if name == "wiki" else ABOVE  # It is about as quick as general.
            point = speeds[name], score
            axes.annotate(f"{name} {score:.0f}", point, textcoords="offset points", **place)
        axes.axvline(speeds[PEER], color="grey", linestyle="--", linewidth=1)
        label = " allennlp-models coref\n (speed only: it has no Korean model)"
        axes.text(speeds[PEER], 0.03, label, transform=axes.get_xaxis_transform(), color="dimgrey")
        axes.set(title=title, xscale="log", xlabel="Characters a second")
        axes.margins(x=0.12, y=0.25)
        axes.xaxis.set(major_formatter=StrMethodFormatter("{x:,.0f}"), minor_locator=NullLocator())
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel("CoNLL F1")
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--speed", type=Path, default=ROOT / "benchmarks/speed.json")
    parser.add_argument("--scores", type=Path, default=ROOT / "baselines/reports/packaged.jsonl")
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "docs/images/models.svg")
    arguments = parser.parse_args()
    systems = json.loads(arguments.speed.read_bytes())["systems"]
    speeds = {name: x["lengths"]["1"]["characters_per_second"] for name, x in systems.items()}
    rows = [json.loads(line) for line in arguments.scores.read_bytes().splitlines()]
    with matplotlib.rc_context(STYLE):
        draw(speeds, rows).savefig(arguments.output, metadata={"Date": None})


if __name__ == "__main__":
    main()
