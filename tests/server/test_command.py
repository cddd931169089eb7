import sys

import pytest

from benchmarks.server import measure, served
from korcoref.server.running import listen
from tests.support import SEJONG


def test_the_command_serves_on_loopback_and_the_benchmark_measures_it():
    with served("sieve") as address:
        rounds = measure(address, [SEJONG, "그가 왔다."] * 10, 60)
    assert address.startswith("http://127.0.0.1:")
    found = [(r["clients"], r["requests"], r["answers_that_differ"]) for r in rounds]
    assert found == [(1, 20, 0), (16, 20, 0)]


def test_a_taken_port_is_named(korcoref):
    with listen("127.0.0.1", 0) as taken:
        status, _, errors = korcoref("serve", "--port", port := taken.getsockname()[1])
    assert status == 2 and f"cannot listen on 127.0.0.1, port {port}" in errors


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--port", 70000), "port 70000"),
        (("--port", 0, "--model", "absent"), "no model is named 'absent'"),
        (("--port", 0, "--max-characters", 0), "above 0"),
    ],
)
def test_bad_flags_get_one_line(korcoref, flags, cause):
    status, _, errors = korcoref("serve", *flags)
    assert status == 2 and cause in errors and errors.count("\n") == 1


def test_without_the_extra_it_says_what_to_install(korcoref, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    status, _, errors = korcoref("serve", "--port", 0)
    assert status == 2 and "korcoref[serve]" in errors
