"""The questions that a game or a result answers from its stored estimates, with no more simulation."""

from __future__ import annotations

from typing import Any

from .connection import Connection
from .fields import Json, named, plain, query_string
from .numeric import NumberRestorer
from .reply import Reply

LARGEST_PAGE = 100_000

# The fields of `regret` that travel in its body. Any other is in the query string.
REGRET_BODY = {"profile", "mix", "distribution", "concept"}


def read_all(connection: Connection, path: str, /, **options: Any) -> Reply:
    """A reply with the items of all its pages, unless the options ask for one page."""
    reply = Reply(connection.call("GET", path + query_string(options)))
    while reply.get("next") and "items" in reply and not named(options).keys() & {"limit", "cursor"}:
        page = connection.call("GET", path + query_string({**options, "limit": LARGEST_PAGE, "cursor": reply["next"]}))
        reply["items"] += page["items"]
        reply["next"] = page["next"]
    return reply


class Queries:
    """Each method takes the parameters of its HTTP query in snake case, such as `design=` and `teams=`."""

    _connection: Connection
    _path: str

    def _players(self) -> list[Json]:
        raise NotImplementedError

    def _with_numbers(self, reply: Reply, options: Json) -> Reply:
        # A team's strategies are combinations, and have no number.
        if not options.get("teams"):
            NumberRestorer(self._players()).restore(reply, options.get("player"))
        return reply

    def _ask(self, name: str, /, **options: Any) -> Reply:
        return self._with_numbers(read_all(self._connection, f"{self._path}/{name}", **options), options)

    def utilities(self, **options: Any) -> Reply:
        """Every utility, with its bounds and its number of samples."""
        return self._ask("utilities", **options)

    def equilibria(self, concept: str | None = None, **options: Any) -> Reply:
        """The equilibria of a concept: "pure" (the default), "nash", "correlated" or "coarse-correlated"."""
        return self._ask("equilibria", concept=concept, **options)

    def regret(self, **options: Any) -> Reply:
        """The most that one seat gains by leaving a `profile=`, a `mix=` or a `distribution=`."""
        body = {name: plain(options.pop(name)) for name in REGRET_BODY & options.keys()}
        reply = self._connection.call("POST", f"{self._path}/regret{query_string(options)}", named(body))
        return self._with_numbers(Reply(reply), options)

    def welfare(self, **options: Any) -> Reply:
        """The greatest and the least welfare, and the profiles that may attain them."""
        return self._ask("welfare", **options)

    def maximin(self, player: str | None = None, **options: Any) -> Reply:
        """What each player can secure against all the others."""
        return self._ask("maximin", player=player, **options)

    def anarchy(self, **options: Any) -> Reply:
        """The prices of anarchy and of stability."""
        return self._ask("anarchy", **options)

    def dominance(self, **options: Any) -> Reply:
        """The strategies that are, or may be, dominated."""
        return self._ask("dominance", **options)

    def rankings(self, **options: Any) -> Reply:
        """Alpha-rank."""
        return self._ask("rankings", **options)

    def ratings(self, player: str | None = None, **options: Any) -> Reply:
        """Each strategy's score and rank, best first; in a constant-sum league also its Elo and its Nash average."""
        return self._ask("ratings", player=player, **options)

    def outcomes(self, concept: str | None = None, **options: Any) -> Reply:
        """Bounds on the welfare and on each metric that hold at every equilibrium, "pure" or "correlated"."""
        return self._ask("outcomes", concept=concept, **options)

    def compare(self, *names: str, **options: Any) -> Reply:
        """What changes from one design to another: `compare("before", "after")`."""
        return self._ask("compare", **{"designs": names or None, **options})
