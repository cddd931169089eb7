"""Gathering finished runs, and added rows, for a report."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from korcoref.compare.reports.comparison import Comparison, Row, Table
from korcoref.compare.runs.definitions import Definition, takes_further_rows
from korcoref.compare.runs.plan import Plan
from korcoref.compare.runs.records import RunRecord, example_document
from korcoref.compare.runs.scores import scored
from korcoref.core.errors import InputError
from korcoref.document import Document
from korcoref.formats.reading import read
from korcoref.saved.archive import analyser_of, describe


@dataclass(frozen=True)
class Collector:
    plan: Plan
    match: str
    singletons: str
    takes_earlier: bool
    """Whether records of earlier code or configs make rows too, which are marked."""

    def collect(self, asked: Sequence[str], added: Sequence[Row], own_example: bool) -> Comparison:
        """The tables asked for, and any other whose every row has a run from before."""
        plan, corpus = self.plan, self.plan.corpus
        tables = [
            self._table(name, table, added)
            for name, table in plan.definitions.tables.items()
            if name in asked or all(plan.has_record(row, table["setting"]) for row in table["rows"])
        ]
        if not (tables := [table for table in tables if table.rows]):
            raise InputError(f"no run has finished; the logs are in {plan.work / plan.name}")
        gold = {table.split: corpus.documents(table.split) for table in tables}
        gold["test"] = corpus.documents("test")
        return Comparison(
            *(plan.name, plan.profile, tables),
            examples=self._examples(tables, gold["test"][0] if own_example else None),
            gold=gold,
            match=self.match,
            singletons=self.singletons,
            is_model_labelled=corpus.is_model_labelled,
            folds=corpus.folds,
        )

    def _table(self, name: str, table: Definition, added: Sequence[Row]) -> Table:
        split = "test" if self.plan.corpus.folds else table["split"]
        rows = [self._row(row, table) for row in table["rows"]]
        finished = [row for row in rows if row and split in row.records[0]]
        finished += added if takes_further_rows(table) else []
        by_share = table.get("by_share", False)
        return Table(name, table["title"], table["setting"], split, finished, by_share)

    def _row(self, entry: Definition, table: Definition) -> Row | None:
        plan, setting = self.plan, table["setting"]
        if not plan.has_record(entry, setting) or not plan.can_run(entry, setting):
            return None
        runs, system = plan.runs(entry, setting), plan.definitions.system(entry)
        current = [record for run in runs if (record := run.record())]
        earlier = [
            record for run in runs if self.takes_earlier and (record := run.earlier_record())
        ]
        records = [found for r in current or earlier if (found := scored(r, self.singletons))]
        if not records:
            return None
        path = next((run.predictions() for run in runs if run.has_output()), None)
        return Row(
            entry["system"],
            records,
            "; ".join(filter(None, [system.get("note"), *_caveats(records[0], setting)])),
            entry.get("paper") if plan.corpus.is_named else None,
            system.get("heads_only", False),
            share=entry.get("share", 1),
            is_outdated=not current,
            predictions=list(read(path)) if path and takes_further_rows(table) else (),
        )

    def _examples(self, tables: Sequence[Table], gold: Document | None) -> dict[str, Document]:
        """A document of the sample, unless one of the corpus is given."""
        rows = next((table.rows for table in tables if table.setting == "text"), ())
        systems = self.plan.definitions.systems
        examples = {"gold": gold or example_document()}
        for row in (row for row in rows if systems.get(row.system, {"main": True}).get("main")):
            if gold and row.predictions:
                examples[row.system] = row.predictions[0]
            elif not gold and "example" in row.records[0]:
                examples[row.system] = examples["gold"].with_clusters(row.records[0]["example"])
        return examples


def _caveats(record: RunRecord, setting: str) -> list[str]:
    """What a row was given beyond the other rows of its table."""
    config, notes = record["config"], []
    analyser = describe(config).analyser if config else analyser_of(record["analyser"])
    if analyser.setting not in ("text", setting):
        notes.append(f"not text only: is given the {analyser.setting} spans")
    if analyser.file_layers:
        notes.append(f"not text only: reads the file's {' and '.join(analyser.file_layers)}")
    if isinstance(sources := config.get("train_data_path"), list):
        notes.append(f"trained on {' and '.join(sources)}")
    return notes
