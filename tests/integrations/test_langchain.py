import asyncio

import pytest
from langchain_core.documents import BaseDocumentTransformer, Document

import korcoref
from korcoref.integrations.langchain import CoreferenceSplitter

TEXT = "김민수 대표가 회사를 세웠다. 그는 부산에서 태어났다."


def test_chunks_with_their_metadata():
    splitter = CoreferenceSplitter("sieve", size=20)
    sources = [Document(""), Document(TEXT, metadata={"tags": ["news"]})]
    first, second = splitter.transform_documents(iter(sources))
    assert isinstance(splitter, BaseDocumentTransformer)
    assert second.page_content == "김민수 대표는 부산에서 태어났다."
    place = {"start_index": 17, "end_index": len(TEXT)}
    assert second.metadata == {"tags": ["news"], "entities": "김민수 대표", **place}
    assert first.metadata["tags"] is not second.metadata["tags"]
    assert sources[1].metadata == {"tags": ["news"]}


def test_a_loaded_resolver_and_the_async_call():
    splitter = CoreferenceSplitter(korcoref.load("sieve"))
    (chunk,) = asyncio.run(splitter.atransform_documents([Document(TEXT)]))
    assert chunk.page_content == TEXT


def test_bad_sizes_are_refused_at_once():
    with pytest.raises(korcoref.InputError, match="overlap"):
        CoreferenceSplitter(size=10, overlap=10)
