"""The predictor: `jsonl` records in and out."""

from functools import cached_property
from typing import Any, cast

from allennlp.data import Instance
from allennlp.predictors import Predictor

from korcoref.document import Document
from korcoref.formats import jsonl
from korcoref.formats.records import Record, dump_record
from korcoref.plugin.models import CorefModel
from korcoref.plugin.networks import NetworkModel
from korcoref.plugin.reader import CorefReader
from korcoref.predict.inference import Inference
from korcoref.predict.resolver import Resolver


@Predictor.register("korcoref")
class CorefPredictor(Predictor):
    def use_precision(self, precision: str) -> None:
        """Set the model up as `korcoref.load` does. It cannot be trained after this."""
        if isinstance(self._model, NetworkModel):
            inference = Inference(self._model.network, precision)
            self.resolver = Resolver(self.resolver._analyser, inference)

    @cached_property
    def resolver(self) -> Resolver:
        analyser = cast(CorefReader, self._dataset_reader).analyser
        return Resolver(analyser, cast(CorefModel, self._model).link)

    def predict(self, text: str) -> Record:
        return self.predict_json({"text": text})

    def predict_json(self, inputs: Record) -> Record:
        return self.predict_batch_json([inputs])[0]

    def predict_batch_json(self, inputs: list[Record]) -> list[Record]:
        return self._records([jsonl.parse(record, str(n)) for n, record in enumerate(inputs, 1)])

    def predict_instance(self, instance: Instance) -> Record:
        return self.predict_batch_instance([instance])[0]

    def predict_batch_instance(self, instances: list[Instance]) -> list[Record]:
        return self._records([cast(Any, each["examples"]).metadata.gold for each in instances])

    def dump_line(self, outputs: Record) -> str:
        return dump_record(outputs)

    def _records(self, documents: list[Document]) -> list[Record]:
        results = self.resolver.stream(documents, batch_size=len(documents) or 1)
        return [result.to_dict() for result in results]
