"""An OpenAI-compatible chat endpoint, with a cache on disk and bounded retries."""

from __future__ import annotations

import hashlib
import json
import logging
import os
from dataclasses import dataclass, field
from typing import Any

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry

from korcoref.core.errors import InputError
from korcoref.core.storage import cache_folder, write_text

logger = logging.getLogger(__name__)

TIMEOUTS = (10, 300)  # Seconds to connect, and to wait for the answer.
RETRY = Retry(
    total=3,
    allowed_methods=["POST"],
    status_forcelist=[408, 429, 500, 502, 503, 504],
    backoff_factor=1,
    retry_after_max=60,
    raise_on_status=False,
)


@dataclass(frozen=True)
class Endpoint:
    url: str
    options: dict[str, Any]
    """The request's keys, but for its messages."""
    key: str = field(repr=False)

    @classmethod
    def from_environment(cls) -> Endpoint:
        url, model, key, written = (
            os.environ.get(f"KORCOREF_LLM_{name}", "").strip()
            for name in ("URL", "MODEL", "KEY", "OPTIONS")
        )
        if not url.lower().startswith(("http://", "https://")) or not model:
            raise InputError(
                "llm needs KORCOREF_LLM_URL, the http or https address of an OpenAI-compatible "
                "endpoint (it often ends in /v1), and KORCOREF_LLM_MODEL, the model's name there"
            )
        if not (key.isascii() and key.isprintable()):
            raise InputError("KORCOREF_LLM_KEY has a line break or a character outside ASCII")
        try:
            options = {"model": model, "temperature": 0, **json.loads(written or "{}")}
        except (ValueError, TypeError):
            raise InputError(
                'KORCOREF_LLM_OPTIONS must be a JSON object, such as {"max_tokens": 8000}'
            ) from None
        url = url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        return cls(url, {name: v for name, v in options.items() if v is not None}, key)

    def ask(self, instructions: str, text: str) -> str:
        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": text}]
        request = self.options | {"messages": messages}
        digest = hashlib.sha256(json.dumps([self.url, request], sort_keys=True).encode())
        path = cache_folder("llm") / f"{digest.hexdigest()}.json"
        try:
            answer, is_cut_short = json.loads(path.read_bytes())
        except (FileNotFoundError, ValueError):
            answer, is_cut_short = self._post(request)
            write_text(path, json.dumps([answer, is_cut_short]))
        if is_cut_short:
            logger.warning("an answer was cut short; raise max_tokens in KORCOREF_LLM_OPTIONS")
        return str(answer)

    def _post(self, request: dict[str, Any]) -> tuple[str, bool]:
        with requests.Session() as session:
            for scheme in ("http://", "https://"):
                session.mount(scheme, HTTPAdapter(max_retries=RETRY))
            session.auth = self._authorise if self.key else None  # A header would lose to .netrc.
            try:
                # A redirect would send the text to an address that the user did not name.
                reply = session.post(
                    self.url, json=request, timeout=TIMEOUTS, allow_redirects=False
                )
            except requests.RequestException as error:
                raise self._error("cannot be reached", str(error)) from None
        if reply.status_code != requests.codes.ok:
            raise self._error(f"answered {reply.status_code} {reply.reason}", reply.text)
        try:
            choice = reply.json()["choices"][0]
            return choice["message"]["content"] or "", choice.get("finish_reason") == "length"
        except (ValueError, LookupError, TypeError):
            raise self._error("sent no chat completion", reply.text) from None

    def _authorise(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self.key}"
        return request

    def _error(self, problem: str, details: str) -> InputError:
        details = details.replace(self.key, "KEY") if self.key else details
        return InputError(f"the endpoint of KORCOREF_LLM_URL {problem}: {details[:300]!r}")
