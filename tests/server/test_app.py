import json
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest

from korcoref import load
from korcoref.corpora.sources import load_labelled
from korcoref.server.messages import Answer
from tests.support import SEJONG

TEXT = "김민수가 왔다. 그는 웃었다. 곧 집에 갔다."


def ask(client, **question):
    response = client.post("/resolve", json=question)
    assert response.status_code == 200, response.text
    return response.json()


def wait_for_requests(client, count):
    for _ in range(3000):
        if client.get("/health").json()["requests"] == count:
            return
        time.sleep(0.01)
    raise AssertionError(f"the server never held {count} requests")


def test_the_answer_is_a_line_of_jsonl(sieve):
    expected = load("sieve")(SEJONG).to_dict()
    assert expected["clusters"] and ask(sieve, text=SEJONG) == expected


def test_a_batch_is_answered_in_order(sieve):
    given = {"id": 7, "text": TEXT, "mentions": [[0, 3], [9, 10]], "speakers": [[0, 8, "가"]]}
    answers = ask(sieve, texts=[SEJONG, given, "", {"id": "b", "text": TEXT}], resolve=True)
    alone = [{"text": SEJONG}, given, {"text": ""}, {"id": "b", "text": TEXT}]
    assert answers == [ask(sieve, **each, resolve=True) for each in alone]
    assert [Answer(**each).id for each in answers] == ["", 7, "", "b"]
    assert ask(sieve, texts=[]) == []


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"resolve": True}, "김민수가 왔다. 김민수는 웃었다. 곧 집에 갔다."),
        ({"annotate": True}, "김민수가 왔다. 그[김민수]는 웃었다. 곧 집에 갔다."),
        (
            {"subjects": True, "rewrite_threshold": 0, "kinds": []},
            "김민수가 왔다. 그는 웃었다. 김민수는 곧 집에 갔다.",
        ),
        ({"protect": [[9, 11]]}, TEXT),
        ({"rewrite_threshold": 1}, TEXT),
        ({"resolve": True, "threshold": 1}, TEXT),
        ({"resolve": False, "subjects": False, "kinds": None}, None),
    ],
)
def test_rewriting_options(toy, options, expected):
    assert ask(toy, text=TEXT, **options).get("resolved") == expected


def test_quotations_are_rewritten_on_request(toy):
    text = '김민수가 왔다. "그는 착하다."'
    assert ask(toy, text=text, resolve=True)["resolved"] == text
    assert ask(toy, text=text, quotations=True)["resolved"] == text.replace("그", "김민수")


def test_a_threshold_holds_for_one_request(toy):
    answers = [ask(toy, text=TEXT, threshold=t, representatives=True) for t in (1, 0.7, None)]
    found = [(a["representatives"], len(a["dropped_subjects"])) for a in answers]
    assert found == [([], 0), (["김민수"], 0), (["김민수"], 1)]


def test_utf16_offsets_go_out_and_come_in(toy):
    text = "😀😀 김민수가 왔다. 😀 그는 웃었다. 😀 곧 갔다."

    def cut(string, start, end):
        return string.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le")

    answer = ask(toy, text=text, offsets="utf16", resolve=True, speakers=[[5, 13, "가"]])
    ((name, pronoun),), (dropped,) = answer["clusters"], answer["dropped_subjects"]
    for mention in (name, pronoun, dropped["predicate"], dropped["antecedent"]):
        assert cut(text, mention["start"], mention["end"]) == mention["text"]
    assert pronoun["antecedent"] == [5, 8]
    assert answer["korcoref_layers"] == {"speakers": [[5, 13, "가"]]}
    ((*new, start, end),) = answer["replacements"]
    assert (cut(answer["resolved"], *new), cut(text, start, end)) == ("김민수", "그")
    assert ask(toy, text=text, offsets="utf16", protect=[[start, end]])["resolved"] == text
    assert ask(toy, text=text, protect=[[start, end]])["resolved"] != text


def test_given_mentions_are_in_utf16_too(sieve):
    answer = ask(sieve, text=f"😀 {TEXT}", offsets="utf16", mentions=[[3, 6], [12, 13]])
    assert [[m["text"] for m in cluster] for cluster in answer["clusters"]] == [["김민수", "그"]]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "not JSON"),
        ("그가 왔다".encode(), 400, "not JSON"),
        ('{"text": "그가 왔다"}'.encode("cp949"), 400, "UTF-8"),
        (b'{"text": "\\ud83d"}', 400, "not JSON"),
        (b"[" * 5000, 400, "recursion"),
        (b'{"text": "a", "threshold": NaN}', 422, "threshold"),
        (["가"], 422, "must be an object"),
        ({}, 422, "either `text` or `texts`"),
        ({"text": "가", "texts": []}, 422, "either `text` or `texts`"),
        ({"text": 1}, 422, "text: .* string"),
        ({"texts": ["가", None]}, 422, r"texts\[1\]"),
        ({"texts": ["가"], "protect": [[0, 1]]}, 422, "`protect` belongs to one text"),
        ({"text": "가", "treshold": 1}, 422, "treshold: no such key"),
        ({"text": "가", "threshold": 2}, 422, "threshold: .* 1"),
        ({"text": "가", "offsets": "bytes"}, 422, "offsets: .*utf16"),
        ({"text": "가", "kinds": ["verb"]}, 422, "kinds.*pronoun"),
        ({"text": "가", "protect": [[0]]}, 422, r"protect\[0\]"),
        ({"texts": [{"text": "가", "mentions": [[0, 2]]}]}, 422, r"texts\[0\]: mentions: 0..2"),
        ({"text": "😀가", "offsets": "utf16", "protect": [[1, 3]]}, 422, "surrogate pair"),
        ({"text": "가" * 2001}, 413, "2,000 characters"),
        ({"texts": ["가" * 1001] * 2}, 413, "2,000 characters"),
        ({"texts": [""] * 1001}, 413, "1,000 texts"),
        ({"text": "가", "protect": [[0, 1]] * 5001}, 413, "5,000 spans"),
        (b" " * 324_001, 413, "324,000 bytes"),
        (iter([b" " * 200_000] * 2), 413, "324,000 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_cause(toy, body, status, cause):
    content = json.dumps(body) if isinstance(body, dict | list) else body
    response = toy.post("/resolve", content=content)
    assert response.status_code == status and re.search(cause, response.json()["detail"])


def test_a_client_that_writes_all_before_it_reads_still_sees_the_refusal(toy):
    with closing(HTTPConnection(toy.base_url.host, toy.base_url.port)) as connection:
        connection.request("POST", "/resolve", b" " * 8_000_000, {"Connection": "close"})
        assert connection.getresponse().status == 413


def test_the_longest_text_fits_in_the_body_however_it_is_spelt(toy):
    body = "\ufeff" + json.dumps({"text": "😀" * 2000})
    assert toy.post("/resolve", content=body).json()["text"] == "😀" * 2000


def test_sixteen_clients_get_the_answers_of_one(sieve):
    texts = [document.text for document in load_labelled("sample:train")][:32]
    alone = [ask(sieve, text=text, subjects=True) for text in texts]
    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(lambda text: ask(sieve, text=text, subjects=True), texts)) == alone


def test_a_full_queue_refuses_and_a_client_that_left_costs_nothing(serve):
    seen, release = [], threading.Event()

    def slow(document):
        seen.append(document.text)
        release.wait(60)
        return document

    client = serve(slow, waiting=1)
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(ask, client, text="첫째")
        try:
            wait_for_requests(client, 1)
            with pytest.raises(httpx.ReadTimeout):
                client.post("/resolve", json={"text": "둘째"}, timeout=httpx.Timeout(60, read=0.1))
            wait_for_requests(client, 2)
            refused = client.post("/resolve", json={"text": "셋째"})
        finally:
            release.set()
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
    wait_for_requests(client, 0)
    assert first.result()["text"] == "첫째" and ask(client, text="넷째")
    assert seen == ["첫째", "넷째"]


def test_no_text_is_logged_even_when_the_model_fails(serve, caplog):
    def broken(document):
        raise KeyError(document.text)

    caplog.set_level("DEBUG", "uvicorn")
    client = serve(broken)
    response = client.post("/resolve?text=secret", json={"text": "secret"})
    assert response.status_code == 500 and "KeyError" in caplog.text and "broken" in caplog.text
    assert "secret" not in caplog.text + response.text


def test_the_description_is_whole_and_no_page_needs_an_outside_file(toy):
    description = toy.get("/openapi.json")
    schemas = description.json()["components"]["schemas"]
    assert set(re.findall(r'"\$ref":"[^"]*/(\w+)"', description.text)) == set(schemas)
    assert {"text", "texts", "offsets"} < set(schemas["Question"]["properties"])
    assert set(description.json()["paths"]) == {"/resolve", "/health"}
    assert [toy.get(path).status_code for path in ("/docs", "/redoc")] == [404, 404]
