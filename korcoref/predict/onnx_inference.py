"""A model with graphs for ONNX Runtime, set up for prediction on a CPU. It imports no torch."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

from korcoref.analysis.analysis import Analysis
from korcoref.core.links import Link
from korcoref.encoders.spreading import Spread
from korcoref.predict.segments import link_in_segments
from korcoref.saved.loading import Saved
from korcoref.saved.package import read_stored
from korcoref.systems.neural.head_linker.onnx.linker import OnnxLinker

# Shorter than usual: beside so quick an encoder, the pairs of a long segment take much of the time.
_SEGMENT = 1536


class OnnxInference:
    """Texts, segments and windows are all shared among threads by `spread`.

    A pickle holds `reopen`, which loads the model again.
    """

    precision = "int8"
    batch_size = 64

    def __init__(self, saved: Saved, threads: int, reopen: Callable[[], object]) -> None:
        self.spread, self._saved, self._reopen = Spread(threads), saved, reopen
        settings, stored = saved.description.settings, read_stored(saved.folder)
        self.linker = OnnxLinker(settings, saved.folder, stored, self.spread)

    def __reduce__(self) -> Any:
        return self._reopen, ()

    def __call__(self, text: Analysis) -> list[Link]:
        return link_in_segments(self.linker.link, text, _SEGMENT, self.spread)

    @cached_property
    def network(self) -> Any:
        """The same model in torch, for a student that learns from its probabilities."""
        return self._saved.network()
