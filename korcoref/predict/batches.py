"""Prediction over files, where a document that cannot be used does not stop the others."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from korcoref.core.errors import UnusableDocumentError
from korcoref.document import Document
from korcoref.predict.aliases import Aliases
from korcoref.predict.resolver import Prepared, Resolver, load
from korcoref.systems.registry import include_packages

T = TypeVar("T")
Outcome = Document | UnusableDocumentError


@dataclass(frozen=True)
class Job:
    """All that decides a document's result, in a form that can be sent to another process."""

    model: str
    threshold: float = 0.0
    device: str = "cpu"
    precision: str | None = None
    use_speakers: bool = False
    use_mentions: bool = False
    batch_size: int | None = None
    singletons: bool = False
    aliases: Aliases = field(default_factory=Aliases)
    threads: int | None = None
    include_package: tuple[str, ...] = ()

    def reading(self, sources: Iterable[str]) -> Job:
        """This job, with no default batch if one of the sources may be waiting for answers."""
        is_settled = self.batch_size is not None or all(map(_is_at_hand, sources))
        return self if is_settled else replace(self, batch_size=1)

    def load(self) -> Resolver:
        include_packages(self.include_package)
        options = ("threshold", "device", "precision", "singletons", "threads")
        resolver = load(self.model, **{name: getattr(self, name) for name in options})
        return replace(resolver, _aliases=self.aliases)

    def run(self, resolver: Resolver, documents: Iterable[Document]) -> Iterator[Outcome]:
        return resolver._in_batches(
            documents,
            self.batch_size or resolver._batch_size,
            partial(_attempt, self._prepare, resolver),
            lambda each: _attempt(resolver._answer, each) if isinstance(each, Prepared) else each,
        )

    def _prepare(self, resolver: Resolver, document: Document) -> Prepared:
        speakers = (document.speakers or None) if self.use_speakers else None
        mentions = [m.span for m in document.mentions] if self.use_mentions else None
        return resolver._analyse(document, speakers, mentions)


def _attempt(step: Callable[..., T], *arguments: Any) -> T | UnusableDocumentError:
    try:
        return step(*arguments)
    except UnusableDocumentError as error:
        return error


def _is_at_hand(source: str) -> bool:
    """A program that writes to a pipe may wait for each answer before it sends the next text."""
    return source != "-" and not Path(source).is_fifo() and not Path(source).is_char_device()
