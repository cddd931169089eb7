"""The titles and notes of a report."""

from __future__ import annotations

from collections.abc import Iterator

from korcoref.compare.reports.rows import RISE, Summary

MODEL_LABELLED = (
    "The corpus is model-labelled: a model made its labels, and no person checked them."
)
PAPER = "The Paper column is from Park et al., on ETRI's private corpus. Compare only its order."
_SETTINGS = {"text": "text only", "gold": "gold mentions given", "ner": "ner spans given"}
_SINGLETONS = {"drop": "singletons dropped", "keep": "singletons kept"}


def title(summary: Summary) -> str:
    is_trained = any("train_data_path" in run["config"] for run in summary["runs"])
    return f"Coreference on {summary['corpus']}" + f", {summary['profile']} profile" * is_trained


def heading(summary: Summary, table: Summary) -> str:
    split = f"{summary['folds']} folds" if summary["folds"] else table["split"]
    return f"{table['title']} ({split}, {_SETTINGS[table['setting']]})"


def scoring(summary: Summary) -> str:
    return f"{summary['match']} match, {_SINGLETONS[summary['singletons']]}"


def warning(table: Summary) -> str:
    return f"Warning: {table['warning']}." if table["warning"] else ""


def remarks(row: Summary) -> str:
    """The row's note, and what a reader must know of its runs."""
    answers = row["answers"]
    rising = sum(curve["still_rising"] for curve in row["curves"])
    parts = [
        row["note"],
        rising and f"still rising in {rising} of {len(row['curves'])} runs",
        answers and f"{answers['unaligned']:g} of {answers['mentions']:g} mentions not aligned",
        answers and answers["unreadable"] and f"{answers['unreadable']:g} answers unreadable",
        row["outdated"] and "outdated",
    ]
    return "; ".join(str(part) for part in parts if part)


def notes(summary: Summary) -> Iterator[str]:
    rows = [row for table in summary["tables"] for row in table["rows"]]
    if summary["model_labelled"]:
        yield MODEL_LABELLED
    yield (
        f"Scores are percentages by {scoring(summary)}, and means over seeds. SD is the standard "
        "deviation of CoNLL F1 over seeds."
    )
    yield (
        "The 95% interval is from a bootstrap, and the two-sided p from a permutation test against "
        "the row marked ref, with Holm's correction for the rows of its table. Both take the "
        "documents of one source as one unit, and leave out the luck of the seeds."
    )
    if any(row["paper"] for row in rows):
        yield PAPER
    if any(row["outdated"] for row in rows):
        yield "An outdated row was made by earlier code or configs. Origin has its commit."
    if any(row["curves"] for row in rows):
        yield (
            f"A run is still rising if its budget ran out, and its last quarter gained more than "
            f"{100 * RISE:g} points on dev."
        )
    yield (
        "Training time includes reading the corpus, and the encoder only where it was not cached. "
        "Seconds an update are the median. Speed is from text to clusters, with no cache."
    )
