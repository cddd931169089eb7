"""Weights stored small: a matrix as int8 with a scale for each row, and the rest as float16."""

from __future__ import annotations

import re
from collections.abc import Mapping

import numpy as np

from korcoref.core.errors import InputError

SCALES = ".scales"
"""Follows a matrix's name."""
Arrays = Mapping[str, np.ndarray]

_SMALLEST_MATRIX = 8192
# These are multiplied as integers. Without VNNI a CPU adds two products in 16 bits, which cannot
# overflow with weights of 7 bits.
_IN_SEVEN_BITS = re.compile(r"\bencoder\.layer\.\d+\.")


def quantise(weights: Arrays) -> dict[str, np.ndarray]:
    stored = {}
    for name, weight in weights.items():
        if not (np.abs(weight) <= np.finfo(np.float16).max).all():
            raise InputError(f"{name} has values too large for float16")
        in_seven_bits = _IN_SEVEN_BITS.search(name)
        if weight.ndim == 2 and (in_seven_bits or weight.size >= _SMALLEST_MATRIX):
            scales = np.abs(weight).max(axis=1).clip(1e-12) / (63 if in_seven_bits else 127)
            stored[name] = np.rint(weight / scales[:, None]).astype(np.int8)
            stored[name + SCALES] = scales
        else:
            stored[name] = weight.astype(np.float16)
    return stored


def widened(stored: Arrays, name: str, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
    """A weight, or some of its rows, in float32."""
    values = stored[name][rows].astype(np.float32)
    if name + SCALES in stored:
        values *= stored[name + SCALES][rows, None]
    return values
