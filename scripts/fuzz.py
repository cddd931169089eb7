"""Fuzzes one parser with atheris, from the test samples. Any exception but InputError is a fault.

pip install atheris
python -m scripts.fuzz PARSER -max_total_time=600

PARSER is a format, such as conllu or xlsx; `any`, for the recognition of encodings and formats; or
`answers`, for the answers of a language model.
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
from contextlib import suppress
from pathlib import Path
from typing import Any

import atheris

with atheris.instrument_imports(include=["korcoref"]):
    from korcoref.core.errors import InputError
    from korcoref.document import Document
    from korcoref.formats import jsonl, koconovel
    from korcoref.formats.answers import align_answer
    from korcoref.formats.reading import Options, read_stream
    from korcoref.formats.tables import delimited, rows, workbook
    from korcoref.formats.writing import WRITERS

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
    "any": [
        text.encode(code)
        for text in (*FILES.values(), CSV.replace("본문", "text"))
        for code in ("utf-8", "utf-16", "cp949")
    ],
    "answers": [
        answer.encode()
        for answer in (
            "[[민수](#1)의 동생](#2)이 왔다. [그](#2)는 [책]을 샀다.",
            "<think>…</think>```\n[민수]_1의 동생이 왔다. [그|1]는\n```",
            '[["민수의 동생이", "그"], [\'책\', "동셍',
        )
    ],
}
_ASKED = "민수의 동생이 왔다. 그는 [책]을 샀다."
_NAMES = ("input", "input.txt", "input.csv", "input.json", "input.conll", "input.conllu")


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


def _write_back(document: Document, parser: str, choice: int) -> None:
    """As jsonl, which must read back the same, and by one more writer."""
    line = jsonl.dump(document).encode()
    (again,) = read_stream(io.BufferedReader(io.BytesIO(line)), "output", Options("jsonl", "utf-8"))
    assert isinstance(again, Document), again
    assert (again.text, again.clusters) == (document.text, document.clusters)
    if parser == "csv":
        delimited.dump(rows.from_documents([document]), "csv", Counter())
    elif parser == "xlsx":
        workbook.dump(rows.from_documents([document]))
    else:
        writer = list(WRITERS.values())[choice % len(WRITERS)]
        writer.dump(document.with_clusters(document.clusters[choice % 3 :]), 0)


def _read(data: bytes, parser: str, folder: Path) -> Iterator[Document | InputError]:
    if parser == "answers":
        clusters, _ = align_answer(_ASKED, data.decode(errors="replace"))
        assert all(0 <= start < end <= len(_ASKED) for each in clusters for start, end in each)
        return iter(())
    if parser == "koconovel":
        (folder / "coref.jsonl").write_bytes(data)
        return koconovel.read(folder)
    stream = io.BufferedReader(io.BytesIO(_zipped(data) if parser == "xlsx" else data))
    options = Options(None if parser == "any" else parser)
    if parser in rows.FORMATS:
        options = options._replace(text_column="본문")
    return read_stream(stream, _NAMES[len(data) % len(_NAMES)], options)


def main(parser: str, options: list[str], folder: Path) -> None:
    (folder / "text.jsonl").write_text('{"text": "민수가 왔다"}', encoding="utf-8")

    def parse(data: bytes) -> None:
        with suppress(InputError):
            for result in _read(data, parser, folder):
                if isinstance(result, Document):
                    _write_back(result, parser, len(data))

    (corpus := folder / "corpus").mkdir()
    for number, seed in enumerate(SEEDS[parser]):
        (corpus / str(number)).write_bytes(seed)
    logging.disable()
    atheris.Setup([sys.argv[0], str(corpus), *options], parse, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], sys.argv[2:], Path(scratch))
