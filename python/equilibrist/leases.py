"""Takes leases of one game, keeps them alive, and reports their results."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any
from urllib.parse import quote

from .calls import Query, own_copy
from .connection import Connection
from .errors import EquilibristError, Problem
from .fields import Json, named
from .generators import Stream
from .outcomes import Outcome
from .params import OwnParams
from .tag import Tag

# A request that takes this much longer than its own wait is sent again.
TIMEOUT_SECONDS = 60

# A lease is renewed this often within its time, so that one failed renewal does no harm.
RENEWALS = 3


def _as_given(strategy: Any, takes_floats: bool) -> Any:
    """JSON writes 1.0 as 1."""
    if isinstance(strategy, dict):
        return {name: float(value) for name, value in strategy.items()}
    return float(strategy) if takes_floats else strategy


class Lease:
    """Some queries to run. Iterating over it gives a `(profile, seed)` for each."""

    def __init__(self, reply: Json) -> None:
        self.id: str = reply["id"]
        self.params: Json = reply["params"]
        self.batch: list[Json] = reply["batch"]
        self.metrics: list[str] = reply["metrics"]
        self._tag = Tag.parse(reply.get("tag"))
        owners = [number for number, player in enumerate(reply["players"]) for _ in range(player["count"])]
        # The player of each seat.
        self.seats: list[str] = [reply["players"][owner]["name"] for owner in owners]
        takes_floats = ["interval" in reply["players"][owner] or self._tag.has_floats(owner) for owner in owners]
        for entry in self.batch:
            entry["profile"] = list(map(_as_given, entry["profile"], takes_floats))
        self.queries: list[Query] = [(entry["profile"], seed) for entry in self.batch for seed in entry["seeds"]]
        self.is_needed = True
        self._renew_seconds: float = reply["leaseMs"] / 1000 / RENEWALS
        self._renew_at = time.monotonic() + self._renew_seconds

    def __iter__(self) -> Iterator[Query]:
        return ((own_copy(profile), seed) for profile, seed in self.queries)

    def __len__(self) -> int:
        return len(self.queries)

    def __repr__(self) -> str:
        return f"<Lease of {len(self)} queries>"


class Taker:
    """It uses only the routes that a worker token is good for. Any thread may call it."""

    def __init__(self, connection: Connection, game_id: str, params: OwnParams, *, follow: bool = False) -> None:
        self._connection = connection
        self._params = params
        self._follow = follow
        self._path = f"/v1/games/{quote(game_id, safe='')}"
        self._held: dict[str, Lease] = {}
        self._changed = threading.Condition()
        self._is_renewing = False
        self._closed = threading.Event()
        self.jobs_have_ended = False
        # The first owner of each origin, as far as it is known here.
        self.stream_owners: dict[str, str] = {}

    @property
    def held(self) -> list[Lease]:
        with self._changed:
            return list(self._held.values())

    def take(self, max_queries: int | None, wait: float, *, while_running: bool = True) -> Lease | None:
        """A lease, or None if there is no work within `wait` seconds. That sets `jobs_have_ended`."""
        body = named({"max_queries": max_queries, "wait": wait, "while_running": while_running, "follow": self._follow})
        path = f"{self._path}/leases"
        response = self._connection.send("POST", path, body, timeout=wait + TIMEOUT_SECONDS, until=self._closed)
        self.jobs_have_ended = response.headers["X-Unfinished-Jobs"] == "0"
        if response.status == 204:
            return None
        lease = Lease(response.json())
        try:
            lease.params = self._params.restore(lease.params, were_altered=lease._tag.params_altered)
        except TypeError:
            self.report(lease, [None] * len(lease))
            raise
        with self._changed:
            self._held[lease.id] = lease
            if not self._is_renewing:
                self._is_renewing = True
                threading.Thread(target=self._keep_renewing, name="equilibrist-renew", daemon=True).start()
        return lease

    def report(self, lease: Lease, outcomes: Sequence[Outcome | None], missing: str = "stopped") -> None:
        """Returns once the outcomes are stored. A query without one is offered again, for the reason `missing`."""
        body = {}
        for part, name in enumerate(["utilities", "metrics"] if lease.metrics else ["utilities"]):
            rows = iter([outcome and outcome[part] for outcome in outcomes])
            body[name] = [list(islice(rows, len(entry["seeds"]))) for entry in lease.batch]
        path = f"/v1/leases/{lease.id}/results" + ("" if all(outcomes) else f"?missing={missing}")
        try:
            self._connection.send("POST", path, body, timeout=TIMEOUT_SECONDS, until=self._closed)
        finally:
            with self._changed:
                self._held.pop(lease.id, None)

    def is_copy(self, stream: Stream) -> bool:
        """Whether another generator, of any taker of the game, started from the same state."""
        if stream.origin not in self.stream_owners:
            claim, path = {"origin": stream.origin, "owner": stream.owner}, f"{self._path}/generators"
            response = self._connection.send("POST", path, claim, timeout=TIMEOUT_SECONDS, until=self._closed)
            self.stream_owners[stream.origin] = response.json()["owner"]
        return self.stream_owners[stream.origin] != stream.owner

    def close(self) -> None:
        """Ends the renewals, and the retries of any request under way."""
        self._closed.set()
        with self._changed:
            self._changed.notify()

    def _keep_renewing(self) -> None:
        while due := self._wait_until_due():
            for lease in due:
                self._renew(lease)

    def _wait_until_due(self) -> list[Lease]:
        """The leases to renew now. Once none is held, it gives none, and the next lease starts a new thread."""
        with self._changed:
            while self._held and not self._closed.is_set():
                now = time.monotonic()
                if due := [lease for lease in self._held.values() if lease._renew_at <= now]:
                    return due
                self._changed.wait(min(lease._renew_at for lease in self._held.values()) - now)
            self._is_renewing = False
            return []

    def _renew(self, lease: Lease) -> None:
        lease._renew_at = time.monotonic() + lease._renew_seconds
        try:
            self._connection.send("POST", f"/v1/leases/{lease.id}/renew", timeout=TIMEOUT_SECONDS)
        except EquilibristError as error:
            # After any other failure the next renewal may succeed, and the result is accepted even if none does.
            if isinstance(error, Problem) and error.code in ("gone", "not-found"):
                lease.is_needed = False
                with self._changed:
                    self._held.pop(lease.id, None)
