"""The dataset reader, over every format and named corpus."""

import logging
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from allennlp.data import DatasetReader, Instance
from allennlp.data.fields import MetadataField

from korcoref.analysis.analysis import Analyser, Analysis
from korcoref.core.errors import require_positive
from korcoref.corpora.sources import load_labelled
from korcoref.document import Document
from korcoref.predict.segments import plan_segments, sentence_windows

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Example:
    text: Analysis
    gold: Document
    """For the loss and the metric. A network sees `text` alone."""


@DatasetReader.register("korcoref")
class CorefReader(DatasetReader):
    """`max_morphemes` and the sentence windows cut documents, so they are for training only."""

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
    ) -> None:
        # AllenNLP would apply `max_instances` again after padding, and to windows.
        super().__init__(manual_distributed_sharding=True, manual_multiprocess_sharding=True)
        self._max_documents = max_instances
        require_positive(max_morphemes=max_morphemes or 1, max_window=max_window)
        self.analyser = Analyser(setting, tuple(file_layers or ()), annotator)
        self._max_morphemes = max_morphemes
        self._max_window = max_window
        self._windows_per_document = windows_per_document
        self._windows_keep_context = windows_keep_context

    def text_to_instance(self, document: Document) -> Instance:
        return _instance(self._example(document))

    def _read(self, file_path: Any) -> Iterator[Instance]:
        sources = file_path if isinstance(file_path, list) else [file_path]
        documents = [document for source in sources for document in load_labelled(str(source))]
        documents = documents[: self._max_documents]
        examples = [part for document in documents for part in self._parts(document)]
        if distributed := self.get_distributed_info():
            # AllenNLP stops all workers when one runs out, which would drop the last documents.
            empty = self._example(Document("", annotated=True))
            examples += [empty] * (-len(examples) % distributed.world_size)
        return map(_instance, self.shard_iterable(examples))

    def _example(self, document: Document) -> Example:
        text = self.analyser(document)
        # With the morphemes in the gold, scoring does not analyse the text again in each epoch.
        return Example(text, replace(document, morphemes=document.morphemes or text.morphemes))

    def _parts(self, document: Document) -> Iterator[Example]:
        example = self._example(document)
        text = example.text
        segments = list(plan_segments(text, self._max_morphemes or len(text)))
        if len(segments) > 1:
            logger.warning(
                "%s has %d morphemes and is cut into %d parts for training; links between the "
                "parts are not learned",
                *(document.id, len(text), len(segments)),
            )
        yield from (replace(example, text=text.part(segment)) for segment in segments)
        windows = sentence_windows(text, self._max_window)
        if self._windows_per_document is not None:
            chooser = random.Random(len(document.text))  # The same choice in every worker.
            windows = chooser.sample(windows, min(self._windows_per_document, len(windows)))
        for window in windows:
            yield replace(example, text=text.part(window, self._windows_keep_context))


def _instance(example: Example) -> Instance:
    return Instance({"examples": MetadataField(example)})
