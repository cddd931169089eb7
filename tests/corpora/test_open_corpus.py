import csv
import json
import runpy
from collections import Counter, defaultdict

import pytest

from korcoref import InputError
from korcoref.corpora import open_corpus
from korcoref.corpora.open_corpus import CHECKOUT, FILES, REAL, WRITTEN, checksum
from korcoref.corpora.sources import load_documents, load_labelled

TEXT = '민수가 "왔다", 늦게.\n그는 웃었다. 곧 갔다.'
ORIGINS = [
    {"path": "text/AA/wiki_25", "page": "17", "start": 0},
    {"path": "boddari/csv/wikinews.csv", "row": 2, "start": 0},
    {"path": "boddari/csv/fairytale01.csv", "row": 0, "start": 9},
]


def write_sources(folder, texts):
    """Files in the sources' own layout, from `(origin, text)` pairs."""
    files = defaultdict(lambda: defaultdict(str))
    for origin, text in sorted(texts, key=lambda pair: pair[0]["start"]):
        bodies, place = files[origin["path"]], origin.get("page", origin.get("row"))
        bodies[place] = bodies[place].ljust(origin["start"], "앞") + text
    for name, bodies in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            if name.endswith(".csv"):
                rows = [["제목", f"{bodies[row]}\n뒤"] for row in range(max(bodies) + 1)]
                csv.writer(file).writerows([["title", "body" if "tale" in name else "내용"], *rows])
            else:
                for page, body in {"0": "", **bodies}.items():
                    file.write(
                        f'<doc id="{page}" url="u" title="제목">\n제목\n\n{body}\n\n</doc>\n'
                    )


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    monkeypatch.delenv("KORCOREF_DATA", raising=False)
    monkeypatch.setenv("KORCOREF_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("KORCOREF_MIRROR", (tmp_path / "mirror").as_uri())
    return tmp_path / "mirror" / "open"


@pytest.fixture
def toy(tmp_path, monkeypatch, mirror):
    """A `corpus` folder as the source has it, and an installation that lacks one."""
    labels = {
        "genre": "news",
        "clusters": [[[0, 2], [14, 15]]],
        "dropped_subjects": [{"predicate": [24, 26], "antecedent": [14, 15]}],
        "length": len(TEXT),
        "checksum": checksum(TEXT),
    }
    lines = [json.dumps({"id": f"t{n}", "origin": o, **labels}) for n, o in enumerate(ORIGINS)]
    (tmp_path / "corpus/open").mkdir(parents=True)
    (tmp_path / "corpus/open/dev.jsonl").write_text("\n".join(lines))
    monkeypatch.setenv("KORCOREF_DATA", str(tmp_path / "corpus"))
    monkeypatch.setattr(open_corpus, "CHECKOUT", tmp_path / "absent")


def test_outside_texts_are_fetched_and_joined_to_their_labels(toy, mirror, caplog):
    write_sources(mirror, [(origin, TEXT) for origin in ORIGINS])
    documents = load_labelled("open:dev")
    assert [d.extra for d in documents] == [{"genre": "news", "origin": o} for o in ORIGINS]
    for document in documents:
        assert document.text == TEXT and [m.text for m in document.mentions] == ["민수", "그"]
        assert [s.predicate.text for s in document.dropped_subjects] == ["갔다"]
    assert "Korean Wikipedia. Licence: CC BY-SA" in caplog.text


@pytest.mark.parametrize("origin", ORIGINS)
def test_a_changed_source_is_refused(toy, mirror, origin):
    write_sources(mirror, [(o, TEXT.replace("수", "호") if o == origin else TEXT) for o in ORIGINS])
    with pytest.raises(InputError, match=f"{origin['path']}: does not hold the text that t"):
        load_labelled("open:dev")


def test_a_wheels_user_is_told_what_to_do(toy):
    with pytest.raises(InputError, match="set KORCOREF_DATA to its `corpus` folder"):
        load_labelled("open:test")


def test_the_written_texts_need_no_download(mirror):
    documents = load_labelled("open:written:dev")
    assert len(documents) == 67 and {d.extra["genre"] for d in documents} == set(WRITTEN)
    assert len(load_labelled("open:short:test")) == 20
    assert {d.extra["genre"] for d in load_labelled("open:train_extra")} <= set(WRITTEN)
    raw = list(load_documents("open:unlabelled_extra"))
    assert len(raw) == 1533 and not any(document.annotated for document in raw)
    with pytest.raises(InputError, match="use one of: real, written, wiki"):
        load_labelled("open:poem:test")


def test_no_outside_text_is_committed_and_no_source_is_in_two_splits():
    splits_of, sizes = defaultdict(set), Counter()
    for split in ("train", "dev", "test"):
        for record in map(json.loads, (CHECKOUT / FILES[split]).read_bytes().splitlines()):
            assert ("text" not in record) == ("origin" in record) == (record["genre"] in REAL)
            sizes[split] += 1
            if origin := record.get("origin"):
                splits_of[origin["path"], origin.get("page", origin.get("row"))].add(split)
    assert sizes == {"train": 1754, "dev": 181, "test": 206}
    assert {len(splits) for splits in splits_of.values()} == {1}


@pytest.mark.parametrize("split", [split for split in FILES if "extra" not in split])
def test_the_committed_files_rebuild_the_complete_corpus(data, request, split):
    complete = list(load_documents(f"open:{split}"))
    outside = [(d.extra["origin"], d.text) for d in complete if "origin" in d.extra]
    write_sources(request.getfixturevalue("mirror"), outside)
    assert outside and list(load_documents(f"open:{split}")) == complete


def test_labels_written_as_the_guide_says_become_documents(tmp_path):
    marked, output = tmp_path / "marked.txt", tmp_path / "out.jsonl"
    marked.write_text("# a\n{1 한빛소재}는 컸다. {1 동사}는 판다. 수출도 {~1 한다}.", "utf-8")
    assert runpy.run_path(str(CHECKOUT / "labels.py"))["main"]("written", marked, output) == 0
    (document,) = load_labelled(str(output))
    assert [m.text for m in document.mentions] == ["한빛소재", "동사"]
    assert [s.antecedent.text for s in document.dropped_subjects] == ["동사"]
