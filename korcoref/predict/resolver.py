"""The Python interface: a model, and documents in and out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import index
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from korcoref.analysis.analysis import Analyser
from korcoref.core.errors import InputError, require_fraction, require_positive
from korcoref.core.grouping import groups
from korcoref.core.values import Labelled, Span
from korcoref.document import Document
from korcoref.document.rewriting import Resolved
from korcoref.predict import DEFAULT_MODEL, chat
from korcoref.predict.aliases import Aliases, AliasTable
from korcoref.predict.loading import load_system
from korcoref.predict.registered import FunctionSystem, without_gold
from korcoref.systems.interface import BatchingSystem, System, apply_links

_BATCH_CHARACTERS = 4000  # A longer batch is no quicker, and holds its vectors in memory.
_SPREAD_CHARACTERS = 40_000  # Threads wait for each other at the end of a batch.
T = TypeVar("T")


class Prepared(NamedTuple):
    document: Document
    shown: Any
    """What the system sees: an `Analysis`, or for a function a document without its gold."""


@dataclass(frozen=True)
class Resolver:
    """Made by `load`. It keeps nothing of the texts that it has seen, and threads may share it.

    A pickle names the model, which is loaded again where it is unpickled.
    """

    _analyser: Analyser
    _system: System | FunctionSystem
    threshold: float = 0.0
    singletons: bool = False
    _aliases: Aliases = field(default_factory=Aliases)

    def __post_init__(self) -> None:
        require_fraction(threshold=self.threshold)

    def __call__(
        self,
        text: str | Document,
        *,
        speakers: Iterable[tuple[int, int, str]] | None = None,
        mentions: Iterable[Span] | None = None,
        aliases: AliasTable | None = None,
    ) -> Document:
        """`speakers` are `(start, end, name)` turns. With `mentions`, only those are clustered.
        `aliases` add to those of `load`, for this text."""
        prepared = self._analyse(_as_document(text), speakers, mentions)
        return self._knowing(aliases)._answer(prepared)

    def stream(
        self, texts: Iterable[str | Document], *, batch_size: int | None = None
    ) -> Iterator[Document]:
        """One document for each text, in order. Batches are quicker for short texts.

        By default only a list or tuple is batched: another source may be waiting for an answer.
        """
        if isinstance(texts, str):
            raise TypeError("stream takes many texts; for one, call the resolver itself")
        if batch_size is None:
            batch_size = self._batch_size if isinstance(texts, Sequence) else 1
        require_positive(batch_size=batch_size)
        documents = map(_as_document, texts)
        return self._in_batches(documents, batch_size, self._analyse, self._answer)

    def last_turn(
        self,
        messages: Iterable[Mapping[str, Any]],
        *,
        subjects: bool = True,
        threshold: float | None = None,
    ) -> Resolved:
        """The last of these `role` and `content` messages, rewritten to stand alone."""
        return chat.last_turn(self, messages, subjects=subjects, threshold=threshold)

    def _knowing(self, aliases: AliasTable | None) -> Resolver:
        return self if aliases is None else replace(self, _aliases=self._aliases.extended(aliases))

    @property
    def _batch_size(self) -> int:
        return getattr(self._system, "batch_size", 1)

    def _analyse(
        self,
        document: Document,
        speakers: Iterable[tuple[int, int, str]] | None = None,
        mentions: Iterable[Span] | None = None,
    ) -> Prepared:
        analyser = self._analyser
        if speakers is not None:
            document = replace(document, speakers=_turns(speakers, document))
            analyser = replace(analyser, file_layers=(*analyser.file_layers, "speakers"))
        if mentions is not None:
            document = document.with_clusters([(start, end)] for start, end in mentions)
            analyser = replace(analyser, setting="gold")
        if isinstance(self._system, FunctionSystem):
            shown = without_gold(document, speakers is not None, mentions is not None)
            return Prepared(document, shown)
        return Prepared(document, analyser(document))

    def _in_batches(
        self,
        documents: Iterable[Document],
        size: int,
        prepare: Callable[[Document], Any],
        answer: Callable[[Any], T],
    ) -> Iterator[T]:
        """`answer(prepare(document))` for each, in the way that is quickest for the system."""
        spread = getattr(self._system, "spread", None)
        characters = _SPREAD_CHARACTERS if spread else _BATCH_CHARACTERS
        for batch in groups(documents, lambda document: len(document.text), characters, size):
            if spread:
                yield from spread(lambda document: answer(prepare(document)), batch)
                continue
            prepared = [*map(prepare, batch)]
            if len(prepared) > 1 and isinstance(self._system, BatchingSystem):
                self._system.read_ahead([x.shown for x in prepared if isinstance(x, Prepared)])
            yield from map(answer, prepared)

    def _answer(self, prepared: Prepared) -> Document:
        document, shown = prepared
        if isinstance(self._system, FunctionSystem):
            result = self._system.answer(document, shown, self.threshold)
            given = [mention.span for mention in shown.mentions] if shown.annotated else None
        else:
            links = self._system(shown)
            result = apply_links(document, shown, links, self.threshold, singletons=True)
            given = None if shown.given is None else list(shown.given.values())
        if unlinked := set(given or ()) - {mention.span for mention in result.mentions}:
            result = result.with_clusters([*result.clusters, *([span] for span in unlinked)])
        result = self._aliases.link(result, adds_mentions=given is None)
        return result.with_clusters(c for c in result.clusters if self.singletons or len(c) > 1)


def load(
    name_or_path: str | Path = DEFAULT_MODEL,
    *,
    threshold: float = 0.0,
    device: str = "cpu",
    precision: str | None = None,
    singletons: bool = False,
    aliases: AliasTable | None = None,
    threads: int | None = None,
) -> Resolver:
    """A ready model or registered function by name, a `model.tar.gz`, or an exported folder.

    Args:
        name_or_path: The model.
        threshold: Links with a lower confidence are left out.
        device: A torch device, such as `cuda`.
        precision: The encoder's: `float32`, `int8` or `bfloat16`. By default the ready models use
            int8, and archives float32.
        singletons: Make a cluster of each mention that links to nothing.
        aliases: Maps a name to the other names of its entity.
        threads: How many cores it may use. For any model that runs in torch, that holds for the
            whole process.
    """
    known = Aliases() if aliases is None else Aliases().extended(aliases)
    analyser, system = load_system(str(name_or_path), device, precision, threads)
    return Resolver(analyser, system, threshold, singletons, known)


def _as_document(text: str | Document) -> Document:
    if not isinstance(text, str | Document):
        hint = "; for many texts use .stream(texts)" if isinstance(text, Sequence) else ""
        raise TypeError(f"expected a str or a Document, not {type(text).__name__}{hint}")
    return Document(text) if isinstance(text, str) else text


def _turns(speakers: Iterable[tuple[int, int, str]], document: Document) -> tuple[Labelled, ...]:
    turns = tuple(Labelled(index(start), index(end), str(x)) for start, end, x in speakers)
    for start, end, name in turns:
        if not 0 <= start < end <= len(document.text):
            raise InputError(f"the turn {start}..{end} of {name} is empty or outside the text")
    return turns
