"""Making the graphs: the encoder's from ONNX Runtime's fused operators, the scorer's by tracing."""

from __future__ import annotations

import io
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import onnxruntime
import torch
from torch import nn

from korcoref.analysis.analysis import Analyser
from korcoref.core.errors import InputError
from korcoref.document import Document
from korcoref.encoders.cpu import packed
from korcoref.systems.neural.head_linker.decoding import Scores
from korcoref.systems.neural.head_linker.inputs import Inputs, batch_of, read_inputs
from korcoref.systems.neural.head_linker.network import HeadLinker
from korcoref.systems.neural.head_linker.onnx import (
    ENCODER_GRAPH,
    ENCODER_PREFIX,
    OPSET,
    SCORER_GRAPH,
    SCORER_PREFIX,
)
from korcoref.systems.neural.head_linker.onnx.bert_graph import bert_graph
from korcoref.systems.neural.head_linker.onnx.sessions import FATAL_ONLY

_TRACED_TEXT = "김민수 대표가 회사에 왔다. 그는 직원에게 편지를 주었다. 곧 웃었다."


def build_graphs(network: nn.Module | None) -> dict[str, bytes]:
    """Each graph by the name of its file."""
    if not isinstance(network, HeadLinker):
        raise InputError("--onnx needs a head_linker, such as `small` or a model distilled from it")
    encoder, config = network.encoder, network.encoder.source.config
    is_plain = encoder.adapters is None and len(encoder.layers) == 1
    if encoder.embedded is None or not is_plain or not packed.supports(config):
        raise InputError(
            "--onnx needs a BERT or RoBERTa that is part of the model, as in `small`, with one "
            "output layer and no adapters"
        )
    return {
        ENCODER_GRAPH: _without_weights(bert_graph(config, encoder.layers[0])),
        SCORER_GRAPH: _without_weights(_traced_scorer(network)),
    }


def _traced_scorer(network: HeadLinker) -> onnx.ModelProto:
    text = Analyser()(Document(_TRACED_TEXT))
    inputs = batch_of([read_inputs(text, ())], [network.encoder.pieces(text)])
    vectors = torch.zeros(1, len(text), network.encoder.output_size)
    names, file = ["vectors", *Inputs._fields], io.BytesIO()
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            # Its weights then have the names that they have in the model's file.
            _Named(network.scorer).eval(),
            (vectors, *map(torch.from_numpy, inputs)),
            file,  # type: ignore[arg-type]
            input_names=names,
            output_names=list(Scores._fields),
            dynamic_axes={name: {1: f"{name}_count"} for name in [*names, *Scores._fields]},
            opset_version=OPSET,
            do_constant_folding=False,
            # Else weights that are equal now would become one, and stay so after more training.
            keep_initializers_as_inputs=True,
            dynamo=False,  # The newer exporter needs a further package.
        )
    model = _simplified(file.getvalue())
    del model.graph.input[len(names) :]
    for node in model.graph.node:
        node.ClearField("name")
    return model


def _simplified(graph: bytes) -> onnx.ModelProto:
    """Tracing repeats much, which each loading would otherwise have to sort out."""
    options = onnxruntime.SessionOptions()
    # Only this level keeps to standard operators. It leaves alone the weights, which are inputs.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.log_severity_level = FATAL_ONLY
    with TemporaryDirectory() as folder:
        options.optimized_model_filepath = path = str(Path(folder, SCORER_GRAPH))
        onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        model = onnx.load(path)
    del model.graph.value_info[:]
    del model.opset_import[1:]  # It lists every domain that this ONNX Runtime knows.
    return model


class _Named(nn.Module):
    def __init__(self, scorer: nn.Module) -> None:
        super().__init__()
        self.scorer = scorer

    def forward(self, *inputs: torch.Tensor) -> object:
        return self.scorer(*inputs)


def _without_weights(model: onnx.ModelProto) -> bytes:
    prefixes = ENCODER_PREFIX, SCORER_PREFIX
    for weight in (each for each in model.graph.initializer if each.name.startswith(prefixes)):
        weight.ClearField("raw_data")
        weight.data_location = onnx.TensorProto.EXTERNAL
        weight.external_data.add(key="location", value="given when loaded")
    return bytes(model.SerializeToString())
