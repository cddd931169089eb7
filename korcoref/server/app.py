"""The routes."""

from __future__ import annotations

import logging
import traceback
from dataclasses import asdict
from pathlib import Path
from typing import Any

from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect

from korcoref import __version__
from korcoref.core.errors import InputError
from korcoref.predict.resolver import Resolver
from korcoref.server.admission import Limits, Queue, read_question
from korcoref.server.answering import answer
from korcoref.server.messages import Answer, Question, Refusal

logger = logging.getLogger(__name__)

_PAGE = Path(__file__).with_name("page")
_OWN_FILES_ONLY = {"Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'"}
_REFUSALS = {
    400: "The body is not JSON.",
    413: "The request is over a limit. `/health` states them.",
    422: "A key or a value is wrong.",
    503: "Too many requests are waiting.",
}


def create_app(resolver: Resolver, model: str, limits: Limits) -> FastAPI:
    # FastAPI's own documentation pages load scripts from outside.
    app = FastAPI(title="korcoref", version=__version__, docs_url=None, redoc_url=None)
    queue = Queue(limits)
    question_schema = Question.model_json_schema(ref_template="#/components/schemas/{model}")
    parts = question_schema.pop("$defs")
    body = {"application/json": {"schema": {"$ref": "#/components/schemas/Question"}}}

    @app.post(
        "/resolve",
        operation_id="resolve",
        response_model=Answer | list[Answer],
        responses={code: {"model": Refusal, "description": x} for code, x in _REFUSALS.items()},
        openapi_extra={"requestBody": {"required": True, "content": body}},
    )
    async def resolve(request: Request) -> JSONResponse:
        """Find the clusters and dropped subjects of a text or a batch, and rewrite it if asked."""
        try:
            question = await read_question(request, limits)
        except ClientDisconnect:
            raise HTTPException(400, "the body was cut short") from None
        return await queue.run(request, lambda: _respond(resolver, question))

    @app.get("/health", operation_id="health")
    async def health() -> dict[str, Any]:
        """The model, the limits, and how many requests are being answered or waiting."""
        return {
            "status": "ok",
            "version": __version__,
            "model": model,
            "threshold": resolver.threshold,
            "requests": queue.size,
            "limits": asdict(limits) | {"body_bytes": limits.body_bytes},
        }

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_PAGE / "index.html", headers=_OWN_FILES_ONLY)

    app.mount("/page", StaticFiles(directory=_PAGE))
    app.openapi()["components"]["schemas"] |= {"Question": question_schema, **parts}
    return app


def _respond(resolver: Resolver, question: Question) -> JSONResponse:
    try:
        records = answer(resolver, question)
        return JSONResponse(records[0] if question.texts is None else records)
    except InputError as error:
        raise HTTPException(422, str(error)) from None
    except Exception as error:
        # Only where it happened: an exception's message may quote the text.
        frames = "".join(traceback.format_tb(error.__traceback__))
        logger.error("A request failed with %s:\n%s", type(error).__name__, frames)
        raise HTTPException(500, f"the model failed with {type(error).__name__}") from None
