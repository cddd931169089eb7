"""The predictor: `jsonl` records in and out."""

from typing import Any, cast

from allennlp.data import Instance
from allennlp.predictors import Predictor

from korcoref.document import Document
from korcoref.formats import jsonl
from korcoref.formats.records import Record, dump_record
from korcoref.links import apply_links
from korcoref.plugin.models import CorefModel
from korcoref.plugin.reader import CorefReader, Example


@Predictor.register("korcoref")
class CorefPredictor(Predictor):
    def predict(self, text: str) -> Record:
        return self.predict_json({"text": text})

    def predict_document(self, document: Document) -> Document:
        text = cast(CorefReader, self._dataset_reader).analyser(document)
        return apply_links(document, text, cast(CorefModel, self._model).link(text))

    def predict_json(self, inputs: Record) -> Record:
        return jsonl.to_record(self.predict_document(jsonl.parse(inputs, "1")))

    def predict_batch_json(self, inputs: list[Record]) -> list[Record]:
        documents = (jsonl.parse(record, str(n)) for n, record in enumerate(inputs, 1))
        return [jsonl.to_record(self.predict_document(document)) for document in documents]

    def predict_instance(self, instance: Instance) -> Record:
        example: Example = cast(Any, instance["examples"]).metadata
        return jsonl.to_record(self.predict_document(example.gold))

    def predict_batch_instance(self, instances: list[Instance]) -> list[Record]:
        return [self.predict_instance(instance) for instance in instances]

    def dump_line(self, outputs: Record) -> str:
        return dump_record(outputs)
