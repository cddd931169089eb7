import pickle

from llama_index.core import Document
from llama_index.core.ingestion import IngestionPipeline

from korcoref.integrations.llamaindex import CoreferenceSplitter

TEXT = "김민수 대표가 회사를 세웠다. 그는 부산에서 태어났다."


def test_in_an_ingestion_pipeline():
    splitter = pickle.loads(pickle.dumps(CoreferenceSplitter(model="sieve", size=20)))
    source = Document(text=TEXT, metadata={"file": "a.txt"}, id_="a", embedding=[1.0])
    pipeline = IngestionPipeline(transformations=[splitter])
    first, second = pipeline.run(documents=[source, Document(text="")])
    assert second.text == "김민수 대표는 부산에서 태어났다."
    assert TEXT[second.start_char_idx : second.end_char_idx] == "그는 부산에서 태어났다."
    assert second.metadata == {"file": "a.txt", "entities": "김민수 대표"}
    assert (second.ref_doc_id, second.embedding) == ("a", None)
    assert (second.prev_node.node_id, first.next_node.node_id) == (first.node_id, second.node_id)
    assert CoreferenceSplitter.from_dict(splitter.to_dict()) == splitter


def test_parts_of_parts_keep_their_document():
    parts = CoreferenceSplitter(model="sieve")([Document(text=TEXT, id_="a")])
    nodes = CoreferenceSplitter(model="sieve", size=20)(parts)
    assert [node.ref_doc_id for node in nodes] == ["a", "a"]
