"""A graph joined with its weights, as a session of ONNX Runtime."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import onnxruntime

from korcoref.core.errors import InputError
from korcoref.encoders.cpu.quantised import Arrays

FATAL_ONLY = 4  # An error is raised, and need not be logged too.


def open_session(graph: Path, weights: Arrays) -> onnxruntime.InferenceSession:
    """It computes in the thread that calls it. So it never waits for a core, any number of threads
    can share it, and it survives a fork."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # It would keep a plan for each length of text.
    # The higher levels load slower, and their SkipLayerNormalization is slower than its parts.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.log_severity_level = FATAL_ONLY
    arrays = [np.ascontiguousarray(weight) for weight in weights.values()]
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in arrays]
    options.add_external_initializers(list(weights), values)  # The session copies them.
    try:
        return onnxruntime.InferenceSession(graph.read_bytes(), options, ["CPUExecutionProvider"])
    except Exception as error:  # Its errors share no other base.
        cause = " ".join(str(error).split())[:200]
        raise InputError(f"{graph.name} is damaged or does not fit the weights ({cause})") from None
