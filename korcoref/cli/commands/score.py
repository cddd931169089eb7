"""Score a system's clusters against the gold."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from korcoref.cli.output import show
from korcoref.core.errors import InputError, located

if TYPE_CHECKING:
    from korcoref.document import Document

_NAMES = {
    **{"muc": "MUC", "bcub": "B-cubed", "ceafe": "CEAF-e", "ceafm": "CEAF-m"},
    **{"blanc": "BLANC", "lea": "LEA", "mentions": "mentions"},
}
_ANSWERS = (
    "answers: {unreadable} of {answers} unreadable; {unaligned} of {mentions} mentions not aligned"
)
_REWRITING = (
    "rewriting: precision {precision:.2%} ({right} of {replacements}); "
    "coverage {coverage:.2%} ({replaced} of {replaceable})"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help="a file, a folder or CORPUS:SPLIT")
    parser.add_argument(
        "system",
        metavar="SYSTEM",
        help="likewise, - for standard input, or a jsonl file of a language model's answers",
    )
    parser.add_argument("--match", choices=("head", "exact"), default="head", help="default: head")
    parser.add_argument(
        "--singletons", choices=("drop", "keep"), default="drop", help="default: drop"
    )
    parser.add_argument(
        "--encoding", metavar="NAME", help="of both files, such as cp949 (default: detected)"
    )
    parser.add_argument("--system-encoding", metavar="NAME", help="of SYSTEM, where it differs")
    parser.add_argument("--json", action="store_true", help="one JSON object, in fractions of 1")
    parser.add_argument("--by-genre", action="store_true", help="score each genre of the gold too")
    parser.add_argument("--rewriting", action="store_true", help="score the rewritten text too")
    parser.add_argument("--errors", metavar="FILE.html", help="write a page that shows each error")


def run(arguments: argparse.Namespace) -> None:
    from korcoref.scoring.pairing import pair_documents
    from korcoref.scoring.scorer import by_genre, count_pair, genre_of, total

    if arguments.errors and Path(arguments.errors).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"--errors is {arguments.errors!r}; name a file that ends in .html")
    gold, system, answers = _load(arguments)
    if arguments.by_genre and not any(map(genre_of, gold)):
        raise InputError("has no document with a 'genre' key, for --by-genre", arguments.gold)
    options = {"match": arguments.match, "singletons": arguments.singletons}
    with located(arguments.system):
        pairs = pair_documents(gold, system)
        counts = [count_pair(*pair, **options) for pair in pairs]
    scores = total(counts) | options | ({"answers": answers} if answers else {})
    if arguments.by_genre:
        groups = by_genre(gold, counts).items()
        scores["genres"] = {name: total(each) | {"documents": len(each)} for name, each in groups}
    if arguments.rewriting:
        from korcoref.scoring.rewriting import score_rewriting

        scores["rewriting"] = score_rewriting(pairs)
    show(json.dumps(scores) if arguments.json else "\n".join(_lines(scores)))
    if arguments.errors:
        from korcoref.compare.browser.page import write_paired

        write_paired(arguments.errors, {Path(arguments.system).name: pairs}, **options)


def _load(arguments: argparse.Namespace) -> tuple[list[Document], list[Document], dict[str, int]]:
    from korcoref.corpora.sources import load_documents
    from korcoref.formats.answers import is_answers_file, read_answers
    from korcoref.formats.decoding import require_encoding

    require_encoding(encoding := arguments.system_encoding or arguments.encoding)
    gold = list(load_documents(arguments.gold, encoding=arguments.encoding))
    if not gold:
        raise InputError("holds no documents", arguments.gold)
    if not any(document.annotated or document.subjects_annotated for document in gold):
        raise InputError("has no coreference layer, so it cannot be scored on", arguments.gold)
    if is_answers_file(arguments.system, encoding):
        return gold, *read_answers(arguments.system, gold, encoding)
    return gold, list(load_documents(arguments.system, encoding=encoding)), {}


def _lines(scores: dict[str, Any]) -> Iterator[str]:
    has_subjects = "dropped_subjects" in scores
    width = 16 if has_subjects else 10

    def row(name: str, values: dict[str, float]) -> str:
        return f"{name:{width}}" + "".join(f"{100 * value:10.2f}" for value in values.values())

    yield f"{'':{width}}{'precision':>10}{'recall':>10}{'F1':>10}"
    yield from (row(name, scores[key]) for key, name in _NAMES.items())
    yield f"{'CoNLL':{width + 20}}{100 * scores['conll']:10.2f}"
    if has_subjects:
        yield row("dropped subjects", scores["dropped_subjects"])
    yield f"({scores['match']} match; singletons: {scores['singletons']})"
    for key, template in (("answers", _ANSWERS), ("rewriting", _REWRITING)):
        if key in scores:
            yield template.format(**scores[key])
    if "genres" in scores:
        yield f"\n{'documents':>10}{'CoNLL':>10}{'  subjects' * has_subjects}  genre"
        for genre, found in scores["genres"].items():
            subjects = found.get("dropped_subjects")
            cell = f"{100 * subjects['f1']:10.2f}" if subjects else f"{'-':>10}" * has_subjects
            name = genre if genre.isprintable() else ascii(genre)
            yield f"{found['documents']:10}{100 * found['conll']:10.2f}{cell}  {name}"
