import json

import pytest

from korcoref import read, write


@pytest.fixture
def load(tmp_path):
    """Reads a file of one document."""

    def one(content, format=None, name="in", **options):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / name).write_text(text, encoding="utf-8", newline="")
        (document,) = read(tmp_path / name, format, **options)
        return document

    return one


@pytest.fixture
def written(tmp_path):
    def text(document, format):
        write([document], tmp_path / "out", format)
        return (tmp_path / "out").read_text(encoding="utf-8")

    return text
