"""The layers of a BERT as ONNX Runtime's fused operators, with int8 products."""

from __future__ import annotations

from typing import Any

from onnx import ModelProto, NodeProto, TensorProto, helper

from korcoref.encoders.cpu.packed import LINEARS
from korcoref.encoders.cpu.quantised import SCALES
from korcoref.systems.neural.head_linker.onnx import ENCODER_PREFIX, OPSET

_FUSED = "com.microsoft"
_IR_VERSION = 9


def bert_graph(config: Any, depth: int) -> ModelProto:
    """From the summed embeddings of one window to its states, both [1, pieces, width]."""
    nodes: list[NodeProto] = []
    weights = []
    width, inner, epsilon = config.hidden_size, config.intermediate_size, config.layer_norm_eps

    def weight(part: str, end: str, *shape: int) -> str:
        name = f"{ENCODER_PREFIX}{part}.{end}"
        kind = TensorProto.INT8 if len(shape) == 2 else TensorProto.FLOAT
        weights.append(TensorProto(name=name, data_type=kind, dims=shape))
        return name

    def node(operator: str, *inputs: str, domain: str = _FUSED, **attributes: Any) -> str:
        output = f"{operator}{len(nodes)}"
        nodes.append(helper.make_node(operator, inputs, [output], domain=domain, **attributes))
        return output

    def linear(rows: str, part: str, inputs: int, outputs: int) -> str:
        matrix = weight(part, "weight", inputs, outputs)
        scales, bias = (weight(part, end, outputs) for end in ("weight" + SCALES, "bias"))
        return node("DynamicQuantizeMatMul", rows, matrix, scales, "", bias)

    def norm(rows: str, part: str) -> str:
        line = (weight(f"{part}.LayerNorm", end, width) for end in ("weight", "bias"))
        return node("LayerNormalization", rows, *line, domain="", epsilon=epsilon)

    def add_and_norm(rows: str, skipped: str, part: str) -> str:
        return norm(node("Add", rows, skipped, domain=""), part)

    states = norm("embedded", "embeddings")
    for layer in (f"encoder.layer.{number}." for number in range(depth)):
        *projections, merge, widen, narrow = (layer + x for group in LINEARS for x in group)
        parts = [linear(states, part, width, width) for part in projections]
        attended = node("MultiHeadAttention", *parts, num_heads=config.num_attention_heads)
        merged = linear(attended, merge, width, width)
        states = add_and_norm(merged, states, layer + "attention.output")
        hidden = node("Gelu", linear(states, widen, width, inner))
        states = add_and_norm(linear(hidden, narrow, inner, width), states, layer + "output")
    first, last = (
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, "pieces", width])]
        for name in ("embedded", states)
    )
    return helper.make_model(
        helper.make_graph(nodes, "encoder", first, last, weights),
        opset_imports=[helper.make_opsetid("", OPSET), helper.make_opsetid(_FUSED, 1)],
        ir_version=_IR_VERSION,
    )
