"""Ready names for a packaged head linker that follows another of its corpora's conventions.

A text with no marker gets the model's first. So a variant is the same model with its markers in
another order, and whatever is trained or exported from it stays that variant.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from korcoref.core.errors import require_choice

_EMBEDDINGS = "scorer.markers.weight"


class Variant(NamedTuple):
    model: str
    marker: str
    decoding: dict[str, Any]

    def settings(self, usual: dict[str, Any]) -> dict[str, Any]:
        markers = [usual["inputs"]["markers"][row] for row in self._order(usual)]
        decoding = usual.get("decoding", {}) | self.decoding
        return usual | {"inputs": usual["inputs"] | {"markers": markers}, "decoding": decoding}

    def weights(self, usual: Mapping[str, Any], settings: dict[str, Any]) -> dict[str, Any]:
        return {**usual, _EMBEDDINGS: usual[_EMBEDDINGS][self._order(settings)]}

    def _order(self, settings: dict[str, Any]) -> list[int]:
        require_choice("the marker", self.marker, markers := settings["inputs"]["markers"])
        return sorted(range(len(markers)), key=lambda row: markers[row] != self.marker)


VARIANTS = {"general-people": Variant("general", "koconovel", {"lone_names": "people"})}
