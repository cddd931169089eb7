"""The Python interface: a model, and documents in and out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from korcoref.document import Document, Labelled, Span
from korcoref.errors import InputError, require_fraction
from korcoref.korean.analysis import Analyser
from korcoref.links import System, apply_links
from korcoref.saved.loading import DEFAULT_MODEL, load_system


@dataclass(frozen=True)
class Resolver:
    """Made by `load`. It keeps nothing of the texts that it has seen."""

    _analyser: Analyser
    _system: System
    threshold: float = 0.0

    def __post_init__(self) -> None:
        require_fraction(threshold=self.threshold)

    def __call__(
        self,
        text: str | Document,
        *,
        speakers: Iterable[tuple[int, int, str]] | None = None,
        mentions: Iterable[Span] | None = None,
    ) -> Document:
        """`speakers` are `(start, end, name)` turns. With `mentions`, only those are clustered."""
        if not isinstance(text, str | Document):
            hint = "; for many texts use .stream(texts)" if isinstance(text, Sequence) else ""
            raise TypeError(f"expected a str or a Document, not {type(text).__name__}{hint}")
        document = Document(text) if isinstance(text, str) else text
        analyser = self._analyser
        if speakers is not None:
            document = replace(document, speakers=_turns(speakers, document))
            analyser = replace(analyser, file_layers=(*analyser.file_layers, "speakers"))
        if mentions is not None:
            document = document.with_clusters([(start, end)] for start, end in mentions)
            analyser = replace(analyser, setting="gold")
        analysis = analyser(document)
        return apply_links(document, analysis, self._system(analysis), self.threshold)

    def stream(self, texts: Iterable[str | Document]) -> Iterator[Document]:
        """One document for each text, in order, as soon as it is ready."""
        if isinstance(texts, str):
            raise TypeError("stream takes many texts; for one, call the resolver itself")
        return map(self, texts)


def load(
    name_or_path: str | Path = DEFAULT_MODEL, *, threshold: float = 0.0, device: str = "cpu"
) -> Resolver:
    """A packaged model or the sieve by name, a `model.tar.gz`, or an exported model's folder.

    Links whose confidence is below `threshold` are left out.
    """
    return Resolver(*load_system(str(name_or_path), device), threshold)


def _turns(speakers: Iterable[tuple[int, int, str]], document: Document) -> tuple[Labelled, ...]:
    turns = tuple(Labelled(start, end, str(name)) for start, end, name in speakers)
    for start, end, name in turns:
        if not 0 <= start < end <= len(document.text):
            raise InputError(f"the turn {start}..{end} of {name} is empty or outside the text")
    return turns
