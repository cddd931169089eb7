"""What a benchmark's figures say of one system against another."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from korcoref.bench.measure import Figures

REFERENCE = "wiki"
_GROWTH = {"time": "seconds_per_document", "memory above the model": "megabytes_above_model"}
Ratio = tuple[str, float, float]


def ratios(figures: Figures, models: Sequence[str], peers: Sequence[str]) -> dict[str, float]:
    found = [
        *_between_systems(figures["systems"], models, peers),
        *_growth(figures["systems"], models),
        *_of_commands(figures["first_answer_seconds"], figures["side_by_side_seconds"]),
        *_of_training(figures["training_step_seconds"]),
    ]
    return {name: round(one / other, 2) for name, one, other in found if other > 0}


def _between_systems(
    systems: Figures, models: Sequence[str], peers: Sequence[str]
) -> Iterator[Ratio]:
    usual = {name: system["lengths"]["1"] for name, system in systems.items()}
    parts = [("sieve", "kiwi"), ("wiki", "wiki:float32"), ("wiki:float32", "encoder")]
    wholes = [(x, REFERENCE) for x in models if x.partition(":")[0] != REFERENCE]
    wholes += [(model, peer) for peer in peers for model in models]
    for label, key, pairs in (
        ("speed", "characters_per_second", parts + wholes),
        ("peak memory", "peak_megabytes", wholes),
    ):
        for one, other in pairs:
            if one in usual and other in usual:
                yield f"{label} of {one} against {other}", usual[one][key], usual[other][key]


def _growth(systems: Figures, models: Sequence[str]) -> Iterator[Ratio]:
    for name in models:
        lengths = systems[name]["lengths"]
        for label, key in _GROWTH.items() if "10" in lengths else ():
            yield f"{label} of {name} at 10 times the length", lengths["10"][key], lengths["1"][key]


def _of_commands(first: Figures, sharing: Figures) -> Iterator[Ratio]:
    for name, seconds in first.items():
        if name != REFERENCE and REFERENCE in first:
            yield f"first answer of {name} against {REFERENCE}", seconds, first[REFERENCE]
    for name, seconds in sharing.items():
        label = f"time of {name} beside another process against alone"
        yield label, seconds["beside_another"], seconds["alone"]


def _of_training(steps: Figures) -> Iterator[Ratio]:
    for name in ("c2f", "c2f_wide"):
        if "headptr" in steps and name in steps:
            yield f"speed of a headptr training step against {name}", steps[name], steps["headptr"]
