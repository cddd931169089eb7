"""Writes the figures of benchmarks/speed.json between the two marks in docs/speed.md."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent
MARKED = re.compile(r"(?<=<!-- From speed.json -->\n).*(?=<!-- End -->)", re.DOTALL)
NAMES = {"kiwi": "Kiwi alone", "the peer": "the peer"}
# What is required and what is hoped for. A speed should be above them, and all else below.
TARGETS = {
    "speed of small against wiki": (3, 6),
    "speed of small against the peer": (None, 200),
    "first answer of small against wiki": (0.5, 0.25),
    "peak memory of small against wiki": (0.7, 0.5),
    "time of small at 10 times the length": (12, 10),
    "memory above the model of small at 10 times the length": (12, 10),
    "small on disk, MB": (40, 20),
    "the whole wheel, MB": (100, None),
    "speed of general against wiki": (0.8, 1.2),
    "general on disk, MB": (30, None),
    **{
        f"time of {name} beside another process against alone": (2.5, None)
        for name in ("small", "general", "wiki")
    },
    "speed of wiki against the peer": (30, None),
    "speed of sieve against kiwi": (0.5, None),
}


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    return "".join(f"| {' | '.join(map(str, cells))} |\n" for cells in lines)


def system_rows(record: Any) -> Iterator[list[object]]:
    for name, system in record["systems"].items():
        usual, first = system["lengths"]["1"], record["first_answer_seconds"].get(name)
        yield [
            NAMES.get(name, f"`{name}`"),
            f"{usual['characters_per_second']:,.0f}",
            f"{usual['peak_megabytes']:,}",
            f"{first:.1f}" if first else "",
            " / ".join(f"{100 * share:.0f}" for share in usual["shares"].values()),
        ]


def target_rows(record: Any) -> Iterator[list[object]]:
    values = record["ratios"] | {"the whole wheel, MB": record["wheel_megabytes"]}
    values |= {f"{name} on disk, MB": size for name, size in record["disk_megabytes"].items()}
    for name, limits in TARGETS.items():
        if name not in values:
            continue
        value, sign = values[name], 1 if name.startswith("speed") else -1
        verdicts = (
            "" if x is None else f"{x}" if sign * value >= sign * x else f"{x}, **missed**"
            for x in limits
        )
        yield [re.sub(r"\b(small|general|wiki|sieve)\b", r"`\1`", name), value, *verdicts]


def server_rows(record: Any) -> Iterator[list[object]]:
    for served in record["server"]:
        for row in served["rounds"]:
            figures = (f"{row[key]:,.0f}" for key in ("median_ms", "p95_ms"))
            yield [f"`{served['model']}`", row["clients"], row["requests_per_second"], *figures]


def section(record: Any) -> str:
    processor, documents = record["processor"], record["documents"]
    instructions = ", ".join(processor["int8_instructions"] or ["none"])
    stages = "Analysis / encoder / network / decoding, %"
    parts = [
        f"CPU: {processor['name']}, {record['cores']} cores. Its instructions for 8-bit dot "
        f"products: {instructions}.\nTexts: {documents} documents of `{record['data']}`, of about "
        f"{round(record['characters']['1'] / documents, -2):,.0f} characters each.\n",
        table(
            ["System", "Characters a second", "Peak memory, MB", "First answer, s", stages],
            system_rows(record),
        ),
        table(["Ratio or size", "Measured", "Required", "Goal"], target_rows(record)),
        "[The server](server.md#measuring-it), on texts of about "
        f"{round(record['server'][0]['mean_characters'], -1):,} characters:\n",
        table(
            ["Model", "Clients", "Requests a second", "Median, ms", "95th percentile, ms"],
            server_rows(record),
        ),
    ]
    return "\n" + "\n".join(parts) + "\n"


if __name__ == "__main__":
    page, text = ROOT / "docs/speed.md", (ROOT / "docs/speed.md").read_text("utf-8")
    record = json.loads((ROOT / "benchmarks/speed.json").read_bytes())
    page.write_text(MARKED.sub(lambda _: section(record), text), encoding="utf-8")
