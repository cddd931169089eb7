"""Prediction over files, where a document that cannot be used does not stop the others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from korcoref.core.errors import UnusableDocumentError
from korcoref.document import Document
from korcoref.predict.resolver import Resolver, in_batches, load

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

    def reading(self, sources: Iterable[str]) -> Job:
        """This job, with no default batch if one of the sources may be waiting for answers."""
        is_settled = self.batch_size is not None or all(map(_is_at_hand, sources))
        return self if is_settled else replace(self, batch_size=1)

    def load(self) -> Resolver:
        return load(
            self.model, threshold=self.threshold, device=self.device, precision=self.precision
        )

    def run(self, resolver: Resolver, documents: Iterable[Document]) -> Iterator[Outcome]:
        for batch in in_batches(documents, self.batch_size or resolver._batch_size):
            usable, errors = [], {}
            for number, document in enumerate(batch):
                speakers = (document.speakers or None) if self.use_speakers else None
                mentions = [m.span for m in document.mentions] if self.use_mentions else None
                try:
                    usable.append(resolver._analyse(document, speakers, mentions))
                except UnusableDocumentError as error:
                    errors[number] = error
            results = iter(resolver._resolve(usable))
            yield from (errors.get(number) or next(results) for number in range(len(batch)))


def _is_at_hand(source: str) -> bool:
    """A program that writes to a pipe may wait for each answer before it sends the next text."""
    return source != "-" and not Path(source).is_fifo() and not Path(source).is_char_device()
