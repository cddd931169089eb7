import threading
from contextlib import ExitStack

import httpx
import pytest

from korcoref import load
from korcoref.analysis.analysis import Analyser
from korcoref.core.values import DroppedSubject
from korcoref.predict.registered import FunctionSystem
from korcoref.predict.resolver import Resolver
from korcoref.server.admission import Limits
from korcoref.server.app import create_app
from korcoref.server.running import address_of, listen, server_for


@pytest.fixture(scope="module")
def serve():
    """Starts a real server for the sieve or a function, and gives a client of it."""
    with ExitStack() as stack:

        def start(function=None, characters=2000, waiting=32):
            resolver = load("sieve")
            if function:
                resolver = Resolver(Analyser(), FunctionSystem("toy", function))
            listener = stack.enter_context(listen("127.0.0.1", 0))
            server = server_for(create_app(resolver, "toy", Limits(characters, waiting)))
            thread = threading.Thread(target=server.run, args=[[listener]])
            client = httpx.Client(base_url=address_of(listener), trust_env=False, timeout=120)
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            return stack.enter_context(client)

        yield start


@pytest.fixture(scope="module")
def sieve(serve):
    return serve()


@pytest.fixture(scope="module")
def toy(serve):
    """Links 그 to 김민수 at 0.99, and drops him at 갔다 and 영희 at 잤다, at 0.6."""

    def link(document):
        def find(word, **details):
            start = document.text.find(word)
            return document.mention(start, start + len(word), **details) if start >= 0 else None

        if name := find("김민수"):
            pronoun = find("그", antecedent=name.span, confidence=0.99)
            document = document.with_clusters([[name, pronoun]] if pronoun else [])
        pairs = [(find("갔다"), name), (find("잤다"), find("영희"))]
        return document.with_dropped_subjects(DroppedSubject(*p, 0.6) for p in pairs if all(p))

    return serve(link)
