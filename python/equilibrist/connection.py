"""HTTP requests to a service, which are repeated while it restarts."""

from __future__ import annotations

import json
import os
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from .errors import Problem, ServiceUnavailable
from .fields import GAME_FIELDS, Json, to_json
from .proxies import proxy_for, without_credentials

# How long a service that has answered before may stay away.
PATIENCE_SECONDS = 600
LONGEST_PAUSE_SECONDS = 2.0

# Those of a service that is shutting down or has a full disk, and of a proxy in front of one that is away.
PASSING_STATUSES = {502, 503, 504, 507}


@dataclass(frozen=True)
class Address:
    url: str
    token: str | None


@dataclass
class Response:
    status: int
    headers: Message
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body) if self.body else None


def field_names(api: Json, schema: Json) -> set[str]:
    """The names of the fields of an object in an OpenAPI document, or of all objects of a union."""
    if "$ref" in schema:
        return field_names(api, api["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
    parts = [part for key in ("oneOf", "anyOf", "allOf") for part in schema.get(key, [])]
    return set(schema.get("properties", {})).union(*(field_names(api, part) for part in parts))


class Connection:
    """`locate` gives the service's address. It is asked again after a failure, and may then start the service anew."""

    def __init__(self, locate: Callable[[], Address]) -> None:
        self._locate = locate
        self.address = locate()
        self._has_answered = False
        proxy = proxy_for(self.address.url, os.environ)
        self._opener = build_opener(ProxyHandler({urlsplit(self.address.url).scheme: proxy} if proxy else {}))
        self._route = f", through the proxy {without_credentials(proxy)}," if proxy else ""

    def goal_fields(self) -> set[str]:
        """The fields that may stand beside a goal's name, by the service's own description of its API."""
        api = self.call("GET", "/docs/json")
        job = api["paths"]["/v1/jobs"]["post"]["requestBody"]["content"]["application/json"]["schema"]
        return field_names(api, job["properties"]["goal"]) - field_names(api, job) - GAME_FIELDS - {"type"}

    def call(self, method: str, path: str, body: Any = None) -> Any:
        """The JSON reply to a request that is not worth a long wait."""
        return self.send(method, path, body).json()

    def send(
        self,
        method: str,
        path: str,
        body: Any = None,
        *,
        timeout: float | None = None,
        until: threading.Event | None = None,
    ) -> Response:
        """With `until`, the request is harmless to repeat, and is retried patiently until that event is set."""
        deadline = time.monotonic() + (PATIENCE_SECONDS if until else 0)
        pause = 0.05
        while True:
            tried = self.address
            failure: Exception
            try:
                response = self._send_once(method, path, body, timeout)
            except (OSError, HTTPException) as error:
                reason = getattr(error, "reason", error)
                failure = ServiceUnavailable(f"The service at {tried.url}{self._route} cannot be reached: {reason}.")
                try:
                    self.address = self._locate()
                except ServiceUnavailable as not_started:
                    failure = not_started
                # A request whose connection was refused has done nothing, so any request may go to a new address.
                if self.address != tried and (method == "GET" or isinstance(reason, ConnectionRefusedError)):
                    continue
            else:
                self._has_answered |= response.status < 300
                if response.status < 300 and response.headers.get_content_type() != "text/html":
                    return response
                failure = self._problem_of(response)
                if response.status not in PASSING_STATUSES:
                    raise failure
            if not (until and self._has_answered) or time.monotonic() > deadline or until.wait(pause):
                raise failure
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    def _send_once(self, method: str, path: str, body: Any, timeout: float | None) -> Response:
        data = body if body is None or isinstance(body, bytes) or hasattr(body, "read") else to_json(body)
        request = Request(self.address.url + path, data, {"Content-Type": "application/json"}, method=method)
        if hasattr(body, "read"):
            request.add_header("Content-Length", str(body.seek(0, 2)))
            body.seek(0)
        if self.address.token:
            request.add_unredirected_header("Authorization", f"Bearer {self.address.token}")
        try:
            with self._opener.open(request, timeout=timeout) as reply:
                return Response(reply.status, reply.headers, reply.read())
        except HTTPError as error:
            with error:
                return Response(error.code, error.headers, error.read())

    def _problem_of(self, response: Response) -> Exception:
        if response.headers.get_content_type() != "application/problem+json":
            place = f"{self.address.url}{self._route}"
            return ServiceUnavailable(f"{place} answered {response.status}, not as Equilibrist would.")
        problem = response.json()
        if problem["code"] == "unauthorized":
            return Problem(f"The service at {self.address.url} needs its token. Pass it as token=.", "unauthorized")
        return Problem.from_reply(problem)
