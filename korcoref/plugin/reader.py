"""The dataset reader, over every format and named corpus."""

import logging
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from allennlp.data import DatasetReader, Instance
from allennlp.data.fields import MetadataField

from korcoref.analysis.analysis import Analyser, Analysis
from korcoref.core.errors import InputError, require_fraction, require_positive
from korcoref.corpora.sources import load_labelled
from korcoref.document import Document
from korcoref.plugin.mixing import Source, repeat, take_share
from korcoref.predict.segments import plan_segments, sentence_windows
from korcoref.systems.neural.features.markers import with_marker

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Example:
    text: Analysis
    gold: Document
    """For the loss and the metric. A network sees `text` alone."""
    is_whole: bool = True
    """Whether `text` is all of `gold`."""


@DatasetReader.register("korcoref")
class CorefReader(DatasetReader):
    """The keys after `annotator` cut, drop or repeat documents, so they are for training only."""

    def __init__(
        self,
        setting: str = "text",
        file_layers: list[str] | None = None,
        annotator: str = "rules",
        max_morphemes: int | None = None,
        max_window: int = 1,
        windows_per_document: int | None = None,
        windows_keep_context: bool = False,
        max_instances: int | None = None,
        share: float = 1.0,
        sources: dict[str, Any] | None = None,
    ) -> None:
        # AllenNLP would apply `max_instances` again after padding, and to windows.
        super().__init__(manual_distributed_sharding=True, manual_multiprocess_sharding=True)
        self._max_documents = max_instances
        require_positive(max_morphemes=max_morphemes or 1, max_window=max_window, share=share)
        require_fraction(share=share)
        self._share = share
        self._sources = {
            path: Source.parse(values, f"dataset_reader.sources[{path!r}]")
            for path, values in (sources or {}).items()
        }
        self.analyser = Analyser(setting, tuple(file_layers or ()), annotator)
        self._max_morphemes = max_morphemes
        self._max_window = max_window
        self._windows_per_document = windows_per_document
        self._windows_keep_context = windows_keep_context

    def text_to_instance(self, document: Document) -> Instance:
        return _instance(self._example(document))

    def _read(self, file_path: Any) -> Iterator[Instance]:
        examples = self._mix(
            list(map(str, file_path if isinstance(file_path, list) else [file_path]))
        )
        if distributed := self.get_distributed_info():
            # AllenNLP stops all workers when one runs out, which would drop the last documents.
            empty = self._example(Document("", annotated=True))
            examples += [empty] * (-len(examples) % distributed.world_size)
        return map(_instance, self.shard_iterable(examples))

    def _mix(self, paths: list[str]) -> list[Example]:
        if unread := sorted(self._sources.keys() - set(paths)):
            raise InputError(
                f"dataset_reader.sources has {unread[0]!r}, which is not among {paths}"
            )
        sources = [self._sources.get(path, Source()) for path in paths]
        lightest, left = min((source.weight for source in sources), default=1), self._max_documents
        examples: list[Example] = []
        for path, source in zip(paths, sources, strict=True):
            documents = take_share(load_labelled(path), self._share)[:left]
            left = None if left is None else left - len(documents)
            parts = [
                part for document in documents for part in self._parts(document, source.marker)
            ]
            examples += repeat(parts, source.weight / lightest)
        return examples

    def _example(self, document: Document, marker: str | None = None) -> Example:
        text = self.analyser(document)
        if marker is not None:
            text = with_marker(text, marker)
        # With the morphemes in the gold, scoring does not analyse the text again in each epoch.
        return Example(text, replace(document, morphemes=document.morphemes or text.morphemes))

    def _parts(self, document: Document, marker: str | None) -> Iterator[Example]:
        example = self._example(document, marker)
        text = example.text
        segments = list(plan_segments(text, self._max_morphemes or len(text)))
        if len(segments) > 1:
            logger.warning(
                "%s has %d morphemes and is cut into %d parts for training; links between the "
                "parts are not learned",
                *(document.id, len(text), len(segments)),
            )
        yield from (
            Example(text.part(segment), example.gold, len(segments) == 1) for segment in segments
        )
        windows = sentence_windows(text, self._max_window)
        if self._windows_per_document is not None:
            chooser = random.Random(len(document.text))  # The same choice in every worker.
            windows = chooser.sample(windows, min(self._windows_per_document, len(windows)))
        for window in windows:
            yield Example(text.part(window, self._windows_keep_context), example.gold, False)


def _instance(example: Example) -> Instance:
    return Instance({"examples": MetadataField(example)})
