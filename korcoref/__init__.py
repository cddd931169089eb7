"""Korean coreference resolution. `__all__` is the public interface; all modules are private."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from korcoref.document import Cluster, Document, Mention, Morpheme
    from korcoref.errors import InputError
    from korcoref.formats.reading import read
    from korcoref.formats.writing import write
    from korcoref.resolver import Resolver, load
    from korcoref.rewriting import Resolved
    from korcoref.scoring.scorer import score

__version__ = "0.1.0"
__all__ = [
    "Cluster",
    "Document",
    "InputError",
    "Mention",
    "Morpheme",
    "Resolved",
    "Resolver",
    "load",
    "read",
    "score",
    "write",
]

_HOMES = {
    **dict.fromkeys(("Cluster", "Document", "Mention", "Morpheme"), "document"),
    **dict.fromkeys(("Resolver", "load"), "resolver"),
    "InputError": "errors",
    "Resolved": "rewriting",
    "read": "formats.reading",
    "score": "scoring.scorer",
    "write": "formats.writing",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'korcoref' has no attribute {name!r}")
    return getattr(import_module(f"korcoref.{_HOMES[name]}"), name)
