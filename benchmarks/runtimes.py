"""The layers of `wiki`'s encoder in our two precisions, in ONNX Runtime and in OpenVINO.

    make runtimes
    .venv/bin/python benchmarks/runtimes.py [--data ecmt:train]

All read the same windows in turns, one a call, so that no window's result depends on another's.
The error is relative to our float32. Prints JSON.
"""

from __future__ import annotations

import argparse
import json
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from typing import Any

import torch
from torch import Tensor

import korcoref
from korcoref.analysis.analysis import Analyser
from korcoref.bench.meters import in_turns
from korcoref.bench.workload import usual_texts
from korcoref.corpora.sources import load_documents
from korcoref.encoders.encoder import Encoder

RUNTIMES = Path(__file__).parent.parent / ".runtimes"
Runner = Callable[[Tensor], Tensor]
"""From the ids of a window to the top layer's states."""


class Layers(torch.nn.Module):
    def __init__(self, transformer: Any) -> None:
        super().__init__()
        self.layers = transformer.encoder

    def forward(self, embedded: Tensor) -> Tensor:
        return self.layers(embedded)[0]


def wiki_encoder(precision: str) -> Encoder:
    return korcoref.load("wiki", precision=precision)._system.network.encoders()[0]


def windows_of(encoder: Encoder, data: str) -> list[Tensor]:
    windows: list[Tensor] = []

    def note(call: list[Tensor]) -> list[list[Tensor]]:
        windows.extend(call)
        return [[ids] for ids in call]

    for text in usual_texts([document.text for document in load_documents(data)], 5):
        encoder.reader.read(note, [encoder.pieces(Analyser()(korcoref.Document(text))).ids])
    return windows


def outside_runners(transformer: Any, example: Tensor, folder: Path) -> dict[str, Runner]:
    sys.path.insert(0, str(RUNTIMES))
    import onnxruntime
    import openvino
    from onnxruntime.quantization import quantize_dynamic

    def embed(ids: Tensor) -> Tensor:
        return transformer.embeddings(input_ids=ids[None])

    def runner(run: Callable[[dict[str, Any]], Any]) -> Runner:
        return lambda ids: torch.from_numpy(run({"embedded": embed(ids).numpy()})[0][0])

    def in_onnx_runtime(path: Path) -> Runner:
        session = onnxruntime.InferenceSession(path)
        return runner(lambda inputs: session.run(None, inputs))

    def in_openvino(path: Path, precision: str) -> Runner:
        hints = {"INFERENCE_PRECISION_HINT": precision}
        return runner(openvino.Core().compile_model(path, "CPU", hints))

    onnxruntime.disable_telemetry_events()
    plain, quantised = folder / "float32.onnx", folder / "int8.onnx"
    torch.onnx.export(
        *(Layers(transformer).eval(), (embed(example),), plain),
        input_names=["embedded"],
        dynamic_axes={"embedded": {1: "pieces"}},
        dynamo=False,
    )
    quantize_dynamic(plain, quantised, op_types_to_quantize=["MatMul"], per_channel=True)
    runners = {
        "ONNX Runtime, float32": in_onnx_runtime(plain),
        "ONNX Runtime, dynamic int8": in_onnx_runtime(quantised),
        "OpenVINO, float32": in_openvino(plain, "f32"),
        "OpenVINO, dynamic int8": in_openvino(quantised, "f32"),
    }
    if "BF16" in openvino.Core().get_property("CPU", "OPTIMIZATION_CAPABILITIES"):
        runners["OpenVINO, bfloat16"] = in_openvino(plain, "bf16")
    return runners


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", default="ecmt:train")
    data = parser.parse_args().data
    if not RUNTIMES.is_dir():
        raise SystemExit("run `make runtimes` first")
    exact, quick = wiki_encoder("float32"), wiki_encoder("int8")
    windows = windows_of(exact, data)
    runners: dict[str, Runner] = {
        "ours, float32": lambda ids: exact.shortcut([ids])[0][0],
        "ours, int8": lambda ids: quick.shortcut([ids])[0][0],
    }
    with tempfile.TemporaryDirectory() as folder:
        runners |= outside_runners(exact.transformer(), windows[0], Path(folder))
    states = {name: torch.cat([run(ids) for ids in windows]) for name, run in runners.items()}
    seconds: dict[str, list[float]] = {name: [] for name in runners}
    for name in in_turns(list(runners)):
        time.sleep(0.3)  # Until the last runtime's threads have stopped spinning.
        started = time.perf_counter()
        for ids in windows:
            runners[name](ids)
        seconds[name].append(time.perf_counter() - started)
    reference = states["ours, float32"]
    figures = {
        name: {
            "subtokens_per_second": round(len(reference) / mean(seconds[name])),
            "error": round(float((states[name] - reference).norm() / reference.norm()), 4),
        }
        for name in runners
    }
    versions = {name: sys.modules[name].__version__ for name in ("onnxruntime", "openvino")}
    print(json.dumps({"data": data, "versions": versions, "runtimes": figures}, indent=1))


if __name__ == "__main__":
    main()
