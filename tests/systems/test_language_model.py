import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import korcoref
from korcoref import InputError
from korcoref.systems.language_model import endpoint
from tests.support import marked, texts

TEXT = "민수가 왔다. 그는 웃었다."


def completion(content="[민수](#1)가 왔다. [그](#1)는 웃었다.", finish="stop"):
    return 200, {"choices": [{"message": {"content": content}, "finish_reason": finish}]}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], request))
        status, body = self.server.replies[: len(self.server.requests)][-1]
        if status:  # Else the connection is dropped.
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.replies = [], [completion()]
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/v1/"
        for name, value in {"URL": address, "MODEL": "m", "KEY": "secret", "OPTIONS": ""}.items():
            monkeypatch.setenv(f"KORCOREF_LLM_{name}", value)
        monkeypatch.setenv("KORCOREF_CACHE", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(endpoint, "RETRY", endpoint.RETRY.new(backoff_factor=0))
        yield server
        server.shutdown()


def resolve(text=TEXT):
    return korcoref.load("llm")(text)


def test_only_the_text_is_sent_and_only_once(server, monkeypatch, tmp_path):
    gold = marked("[민수]a가 [왔다]a. 그는 웃었다.")
    assert texts(resolve(gold)) == texts(resolve()) == [["민수", "그"]]
    ((path, authorisation, request),) = server.requests
    assert (path, authorisation, request["model"]) == ("/v1/chat/completions", "Bearer secret", "m")
    assert request["messages"][-1] == {"role": "user", "content": TEXT}
    (cached,) = (tmp_path / "llm").iterdir()
    assert "secret" not in cached.read_text()
    monkeypatch.setenv("KORCOREF_LLM_OPTIONS", '{"temperature": null, "max_tokens": 9}')
    resolve()
    assert server.requests[1][2].keys() == {"model", "max_tokens", "messages"}


def test_a_passing_failure_is_tried_again(server):
    server.replies = [(429, {}), (None, None), (503, {}), completion()]
    assert texts(resolve()) == [["민수", "그"]]


@pytest.mark.parametrize(
    ("reply", "tries", "message"),
    [
        ((503, "busy"), 4, "answered 503.*busy"),
        ((None, None), 4, "cannot be reached"),
        ((401, "secret is wrong"), 1, "answered 401.*KEY is wrong"),
        ((307, {}), 1, "answered 307"),
        ((200, {"choices": []}), 1, "no chat completion"),
    ],
)
def test_a_lasting_failure_is_named_and_not_cached(server, reply, tries, message):
    server.replies = [reply] * tries + [completion()]
    with pytest.raises(InputError, match=message):
        resolve()
    assert len(server.requests) == tries
    assert texts(resolve()) == [["민수", "그"]]


@pytest.mark.parametrize(
    ("reply", "warning"),
    [
        (completion(None), "unreadable"),
        (completion("[민수](#1)가 왔", "length"), "cut short"),
        (completion("[민수](#1)가 왔다. 그는 웃었다. [영희](#1)"), "1 of the model's 2 mentions"),
    ],
)
def test_a_poor_answer_gets_a_warning(server, caplog, reply, warning):
    server.replies = [reply]
    resolve()
    assert warning in caplog.text


@pytest.mark.parametrize(
    ("name", "value"), [("URL", ""), ("MODEL", ""), ("KEY", "열쇠"), ("OPTIONS", "[1]")]
)
def test_a_bad_setting_sends_nothing(server, monkeypatch, name, value):
    monkeypatch.setenv(f"KORCOREF_LLM_{name}", value)
    with pytest.raises(InputError, match=f"KORCOREF_LLM_{name}"):
        resolve()
    assert server.requests == []


def test_an_empty_or_a_long_text_sends_nothing(server):
    assert resolve(" ").clusters == ()
    with pytest.raises(InputError, match="limit of llm is 20,000"):
        resolve(TEXT * 2000)
    assert server.requests == []
