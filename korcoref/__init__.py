"""Korean coreference resolution. `__all__` is the public interface; all modules are private."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from korcoref.analysis.analysis import Analysis
    from korcoref.core.errors import InputError
    from korcoref.core.links import Link
    from korcoref.core.values import DroppedSubject, Mention, Morpheme
    from korcoref.document import Cluster, Document
    from korcoref.document.chunks import Chunk
    from korcoref.document.rewriting import Resolved
    from korcoref.formats.reading import read
    from korcoref.formats.writing import write
    from korcoref.predict.resolver import Resolver, load
    from korcoref.scoring.scorer import score
    from korcoref.systems.neural.features.inputs import MorphemeInputs
    from korcoref.systems.neural.network import Network, NetworkSettings
    from korcoref.systems.registry import register

__version__ = "0.1.0"
__all__ = [
    "Analysis",
    "Chunk",
    "Cluster",
    "Document",
    "DroppedSubject",
    "InputError",
    "Link",
    "Mention",
    "Morpheme",
    "MorphemeInputs",
    "Network",
    "NetworkSettings",
    "Resolved",
    "Resolver",
    "load",
    "read",
    "register",
    "score",
    "write",
]

_MODULES = {
    **dict.fromkeys(("Cluster", "Document"), "document"),
    **dict.fromkeys(("DroppedSubject", "Mention", "Morpheme"), "core.values"),
    **dict.fromkeys(("Resolver", "load"), "predict.resolver"),
    **dict.fromkeys(("Network", "NetworkSettings"), "systems.neural.network"),
    "Analysis": "analysis.analysis",
    "Chunk": "document.chunks",
    "InputError": "core.errors",
    "Link": "core.links",
    "MorphemeInputs": "systems.neural.features.inputs",
    "Resolved": "document.rewriting",
    "read": "formats.reading",
    "register": "systems.registry",
    "score": "scoring.scorer",
    "write": "formats.writing",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'korcoref' has no attribute {name!r}")
    return getattr(import_module(f"korcoref.{_MODULES[name]}"), name)
