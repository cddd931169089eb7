"""Fuzzes one parser with atheris, from the test samples. Any exception but InputError is a fault.

pip install atheris
python -m scripts.fuzz PARSER -max_total_time=600
"""

from __future__ import annotations

import copy
import io
import json
import logging
import random
import sys
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import atheris

with atheris.instrument_imports(include=["korcoref"]):
    from korcoref.core.errors import InputError
    from korcoref.document import Document
    from korcoref.formats import jsonl, koconovel
    from korcoref.formats.columns import conll_writer, conllu_writer
    from korcoref.formats.reading import Options, read_stream
    from korcoref.formats.tables import delimited, rows, workbook

from tests.formats.samples import CONLLU, CSV, ETRI_ZEROS, FILES, JSONL, NIKL_ZEROS, as_line

_SCENE = {"reader_separate": [[["0", "2", "민수", "A+B"]]], "speakers": [[["0", "2", "A"]]]}
_FIXTURE = Path(__file__).parents[1] / "tests/fixtures/documents-v1.jsonl"
_JSONL = JSONL | {
    "tokens": ["민수"],
    "dropped_subjects": [{"predicate": [13, 15], "antecedent": [0, 2]}],
    "korcoref_layers": {"conllu": CONLLU.splitlines()},
}
_TABLE = [
    [rows.Cell("본문"), rows.Cell("n")],
    [rows.Cell("글"), rows.Cell("", ("2024-01-02", "yyyy", True))],
    [rows.Cell("글"), rows.Cell("", (7, "00-00", False))],
]
_WORKBOOK, _SHEET = zipfile.ZipFile(io.BytesIO(workbook.dump(_TABLE))), "xl/worksheets/sheet1.xml"
SEEDS = {
    **{name: [text.encode()] for name, text in FILES.items()},
    "jsonl": [as_line(_JSONL).encode(), *_FIXTURE.read_bytes().splitlines()],
    "nikl": [FILES["nikl"].encode(), as_line(NIKL_ZEROS).encode()],
    "etri": [FILES["etri"].encode(), as_line(ETRI_ZEROS).encode()],
    "conllu": [CONLLU.encode(), CONLLU.replace("(e2-", "(e1-").encode()],
    "csv": [CSV.encode(), CSV.replace(",", ";").encode()],
    "xlsx": [_WORKBOOK.read(_SHEET)],  # The sheet's XML; the zip round it is not ours to test.
    "koconovel": [json.dumps(_SCENE, ensure_ascii=False).encode()],
    # Encodings and the recognition of formats.
    "any": [text.encode(code) for text in FILES.values() for code in ("utf-16", "cp949")],
}


_ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    99,
    10**30,
    1.5,
    "",
    " ",
    "0",
    "/",
    "가/NNG",
    "\ud800",
    [],
    [[]],
    {},
]


def mutate(data: bytes, max_size: int, seed: int) -> bytes:
    """Changing bytes mostly breaks the JSON itself, so half the time this changes a value."""
    chooser = random.Random(seed)
    try:
        root = json.loads(data)
    except (ValueError, RecursionError):
        root = None
    places = list(_places(root))
    if not places or chooser.random() < 0.5:
        return atheris.Mutate(data, max_size)
    (holder, key), (other, other_key) = chooser.choice(places), chooser.choice(places)
    holder[key] = chooser.choice([*_ODD_VALUES, *[copy.deepcopy(other[other_key])] * 6])
    return json.dumps(root).encode()[:max_size]


def _places(value: Any, depth: int = 0) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict | list) and depth < 20:
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key], depth + 1)


def _zipped(sheet: bytes) -> bytes:
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        for name in _WORKBOOK.namelist():
            archive.writestr(name, sheet if name == _SHEET else _WORKBOOK.read(name))
    return output.getvalue()


def _write_back(document: Document, parser: str) -> None:
    jsonl.dump(document).encode()
    if parser == "conll" and document.tokens:
        conll_writer.dump(document)
    elif parser == "conllu" and document.dependencies:  # Without them, Kiwi would find the heads.
        conllu_writer.dump(document.with_clusters(document.clusters[1:]))
    elif parser == "csv":
        delimited.dump(rows.from_documents([document]), "csv", Counter())
    elif parser == "xlsx":
        workbook.dump(rows.from_documents([document]))


def main(parser: str, options: list[str], folder: Path) -> None:
    (folder / "text.jsonl").write_text('{"text": "민수가 왔다"}', encoding="utf-8")

    def parse(data: bytes) -> None:
        stream = io.BufferedReader(io.BytesIO(_zipped(data) if parser == "xlsx" else data))
        column = "본문" if parser in rows.FORMATS else None
        results = read_stream(
            stream, "input", Options(None if parser == "any" else parser, None, column)
        )
        if parser == "koconovel":
            (folder / "coref.jsonl").write_bytes(data)
            results = koconovel.read(folder)
        try:
            for result in results:
                if isinstance(result, Document):
                    _write_back(result, parser)
        except InputError:
            pass

    (corpus := folder / "corpus").mkdir()
    for number, seed in enumerate(SEEDS[parser]):
        (corpus / str(number)).write_bytes(seed)
    logging.disable()
    atheris.Setup([sys.argv[0], str(corpus), *options], parse, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], sys.argv[2:], Path(scratch))
