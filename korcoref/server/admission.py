"""The server's limits: which requests it reads, and how they wait for the model."""

from __future__ import annotations

import asyncio
import codecs
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from fastapi import HTTPException, Request
from pydantic import ValidationError

from korcoref.server.messages import Question

T = TypeVar("T")


@dataclass(frozen=True)
class Limits:
    characters: int
    """Of all the texts of one request."""
    waiting: int
    """Requests, besides the one being answered."""
    texts: int = 1000
    spans: int = 5000
    """Of `protect`, `speakers` and `mentions` together."""

    @property
    def body_bytes(self) -> int:
        # JSON may spell one character in 12 bytes. The rest is for options and spans.
        return 12 * self.characters + 300_000


async def read_question(request: Request, limits: Limits) -> Question:
    """The body is JSON whatever its Content-Type, so that a bare `curl -d` works."""
    body = await _read_body(request, limits.body_bytes)
    try:
        question = Question.model_validate_json(body.removeprefix(codecs.BOM_UTF8))
    except ValidationError as error:
        raise _refusal(error) from None
    batch = question.batch
    _limit(len(batch), limits.texts, "texts")
    _limit(sum(len(each.text) for each in batch), limits.characters, "characters")
    _limit(sum(each.span_count for each in batch), limits.spans, "spans")
    return question


class Queue:
    """One request at a time has the model, which uses the cores itself. They go in order."""

    def __init__(self, limits: Limits) -> None:
        self.size = 0
        self._most_waiting = limits.waiting
        self._turn = asyncio.Lock()
        self._thread = ThreadPoolExecutor(1)

    async def run(self, request: Request, work: Callable[[], T]) -> T:
        if self.size > self._most_waiting:
            cause = f"the server is busy, and at most {self._most_waiting} requests may wait"
            raise HTTPException(503, f"{cause}; try again", {"Retry-After": "1"})
        self.size += 1
        try:
            async with self._turn:
                if await request.is_disconnected():
                    raise HTTPException(408, "the client stopped waiting")
                return await asyncio.wrap_future(self._thread.submit(work))
        finally:
            self.size -= 1


async def _read_body(request: Request, most: int) -> bytearray:
    body, chunks = bytearray(), request.stream()
    try:
        _limit(int(request.headers.get("content-length", 0)), most, "bytes")
        async for chunk in chunks:
            body += chunk
            _limit(len(body), most, "bytes")
    except HTTPException:
        # If the connection closed while the client still writes, it would never read the refusal.
        if request.headers.get("connection", "").lower() == "close":
            with suppress(TimeoutError):
                async with asyncio.timeout(2):
                    async for _ in chunks:
                        pass
        raise
    return body


def _limit(size: int, most: int, unit: str) -> None:
    if size > most:
        raise HTTPException(413, f"the request has over {most:,} {unit}, the limit; split it")


def _refusal(error: ValidationError) -> HTTPException:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return HTTPException(400, f"the body is not JSON in UTF-8: {first['ctx']['error']}")
    place = "".join(f"[{x}]" if isinstance(x, int) else f".{x[:40]}" for x in first["loc"])
    causes = {
        "extra_forbidden": "no such key; /openapi.json lists them",
        "model_type": 'must be an object, such as {"text": "…"}',
    }
    cause = causes.get(first["type"], first["msg"].removeprefix("Value error, "))
    return HTTPException(422, f"{place[1:] or 'the body'}: {cause}")
