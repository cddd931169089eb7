"""The layers of a BERT as ONNX Runtime's fused operators, with int8 products."""

from __future__ import annotations

from typing import Any

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

from korcoref.encoders.cpu.packed import LINEARS
from korcoref.encoders.cpu.quantised import SCALES, Arrays
from korcoref.systems.neural.head_linker.onnx import ENCODER_PREFIX, OPSET

_CONTRIBUTED = "com.microsoft"
_FUSED = ("DynamicQuantizeMatMul", "MultiHeadAttention", "BiasGelu")
_IR_VERSION = 9
_CONSTANTS: Arrays = {"last_axis": np.array([-1], np.int64), "one": np.array(1, np.float32)}


def bert_graph(config: Any, depth: int) -> ModelProto:
    """From the summed embeddings of one window to its states, both [1, pieces, width]."""
    builder = _Builder(config)
    states = builder.norm("embedded", "embeddings")
    for number in range(depth):
        states = builder.layer(states, f"encoder.layer.{number}.")
    first, last = (
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, "pieces", config.hidden_size])]
        for name in ("embedded", states)
    )
    return helper.make_model(
        helper.make_graph(builder.nodes, "encoder", first, last, builder.weights),
        opset_imports=[helper.make_opsetid("", OPSET), helper.make_opsetid(_CONTRIBUTED, 1)],
        ir_version=_IR_VERSION,
    )


class _Builder:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, config: Any) -> None:
        self.config, self.width = config, config.hidden_size
        self.nodes: list[NodeProto] = []
        self.weights = [numpy_helper.from_array(value, name) for name, value in _CONSTANTS.items()]

    def layer(self, states: str, prefix: str) -> str:
        node, width, inner = self.node, self.width, self.config.intermediate_size
        *projections, merge, widen, narrow = (prefix + x for group in LINEARS for x in group)
        parts = [self.square_linear(states, part) for part in projections]
        attended = node("MultiHeadAttention", *parts, num_heads=self.config.num_attention_heads)
        merged = self.square_linear(attended, merge)
        states = self.norm(node("Add", merged, states), prefix + "attention.output")
        hidden = self.product_by_rows(states, node("Abs", states), widen, width, inner)
        hidden = node("BiasGelu", hidden, self.weight(widen, "bias", inner))
        output = self.product_by_rows(hidden, hidden, narrow, inner, width)
        output = node("Add", output, self.weight(narrow, "bias", width))
        return self.norm(node("Add", output, states), prefix + "output")

    def square_linear(self, rows: str, part: str) -> str:
        matrix, bias = (
            self.matrix(part, self.width, self.width),
            self.weight(part, "bias", self.width),
        )
        return self.node("DynamicQuantizeMatMul", rows, *matrix, "", bias)

    def product_by_rows(self, rows: str, magnitudes: str, part: str, *shape: int) -> str:
        """The operator has one scale for all rows. In the feed-forward layers a few rows, such as
        the window's first, dwarf the others, so each is brought to about the same size first."""
        sizes = self.node("Add", self.node("ReduceMax", magnitudes, "last_axis"), "one")
        level = self.node("Mul", rows, self.node("Reciprocal", sizes))
        product = self.node("DynamicQuantizeMatMul", level, *self.matrix(part, *shape))
        return self.node("Mul", product, sizes)

    def norm(self, rows: str, part: str) -> str:
        line = (self.weight(f"{part}.LayerNorm", end, self.width) for end in ("weight", "bias"))
        return self.node("LayerNormalization", rows, *line, epsilon=self.config.layer_norm_eps)

    def matrix(self, part: str, inputs: int, outputs: int) -> tuple[str, str]:
        whole = self.weight(part, "weight", inputs, outputs)
        return whole, self.weight(part, "weight" + SCALES, outputs)

    def weight(self, part: str, end: str, *shape: int) -> str:
        name = f"{ENCODER_PREFIX}{part}.{end}"
        kind = TensorProto.INT8 if len(shape) == 2 else TensorProto.FLOAT
        self.weights.append(TensorProto(name=name, data_type=kind, dims=shape))
        return name

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output, domain = f"{operator}{len(self.nodes)}", _CONTRIBUTED * (operator in _FUSED)
        self.nodes.append(helper.make_node(operator, inputs, [output], domain=domain, **attributes))
        return output
