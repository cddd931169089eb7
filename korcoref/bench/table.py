"""A benchmark's figures for a terminal."""

from __future__ import annotations

from collections.abc import Iterator

from korcoref.bench.measure import STAGES, Figures

_COLUMNS = ("length", "chars/s", "s/doc", "peak MB", "+MB", *STAGES, "start s")


def lines(figures: Figures) -> Iterator[str]:
    width = max(map(len, figures["systems"]))
    yield f"{figures['documents']} documents of {figures['data']}; +MB is above the loaded model."
    yield " " * width + "".join(f"{column:>9}" for column in _COLUMNS)
    for name, system in figures["systems"].items():
        for length, row in system["lengths"].items():
            cells = [
                f"{length}x",
                f"{row['characters_per_second']:,.0f}",
                f"{row['seconds_per_document']:.3f}",
                row["peak_megabytes"],
                round(row["megabytes_above_model"]),
                *(f"{row['shares'][stage]:.0%}" for stage in STAGES),
                system["start_up_seconds"] if length == "1" else "",
            ]
            yield (f"{name:{width}}" + "".join(f"{cell:>9}" for cell in cells)).rstrip()
    for name, system in figures["systems"].items():
        if "gpu" in (usual := system["lengths"]["1"]):
            yield f"{name} on {usual['gpu']}: {usual['gpu_peak_megabytes']} MB at 1x"
    for name, seconds in figures["training_step_seconds"].items():
        yield f"a training step of {name}: {1000 * seconds:.0f} ms"
    for name, seconds in figures["first_answer_seconds"].items():
        yield f"{name}: a first answer in {seconds} s; {figures['disk_megabytes'][name]} MB on disk"
    for name, ratio in figures["ratios"].items():
        yield f"{name}: {ratio}x"
