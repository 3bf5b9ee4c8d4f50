"""What the function gets, and how what it returns is read."""

import collections
import functools
import math

import pytest
from support import QUESTION, assert_truth, entry

import equilibrist

SOLO = {"players": {"solo": ["only"]}, "range": (0, 1), "algorithm": "global", "samples": 5}
PAIR = {**SOLO, "players": {"row": ["up"], "column": ["left"]}}
AWKWARD = {"bonus": {1: 0.9}, "scale": 2.0, "cap": math.inf, "shape": (2, 3), "id": 2**60 + 1}


def as_dictionary(profile, seed, params):
    return entry(profile, seed, params["cost"])


@pytest.mark.parametrize("function", [entry, as_dictionary, lambda profile, seed, p: entry(profile, seed, p["cost"])])
def test_params_arrive_as_keywords_or_as_a_dictionary(function):
    assert_truth(equilibrist.solve(function, params={"cost": 20}, **{**QUESTION, "range": (-5, 120)}), cost=20)


def test_params_that_the_function_cannot_take_are_refused():
    for function in (lambda profile, seed: [0] * 4, functools.partial(entry)):
        with pytest.raises(TypeError, match=r"\(profile, seed, fee\)"):
            equilibrist.solve(function, params={"fee": 1}, **QUESTION)


def recorder():
    seen = set()

    def simulate(profile, seed, params):
        seen.add(repr(params))
        return [0.5]

    return simulate, seen


def test_the_function_gets_the_callers_own_params_in_each_design():
    simulate, seen = recorder()
    equilibrist.solve(simulate, params=AWKWARD, designs={"plain": {}, "large": {"scale": 3.0}}, **SOLO)
    assert seen == {repr(AWKWARD), repr({**AWKWARD, "scale": 3.0})}


def test_designs_that_differ_only_in_types_are_refused():
    with pytest.raises(TypeError, match="same in JSON"):
        equilibrist.solve(recorder()[0], designs={"a": {"scale": 2}, "b": {"scale": 2.0}}, **SOLO)


def test_a_worker_needs_the_params_that_json_would_alter():
    simulate, seen = recorder()
    run = equilibrist.start(params=AWKWARD, **SOLO)
    with pytest.raises(TypeError, match="Pass the params="):
        equilibrist.work(simulate, run.game_id)
    lease = run.ask(max_queries=1)
    assert lease.params["bonus"] is AWKWARD["bonus"]
    run.tell(lease, [[0.5]])
    equilibrist.work(simulate, run.game_id, params=AWKWARD)
    assert (run.result().job["status"], seen) == ("succeeded", {repr(AWKWARD)})

    simulate, seen = recorder()
    equilibrist.work(simulate, equilibrist.start(params={"fees": [1, 0.5]}, **SOLO).game_id)
    assert seen == {"{'fees': [1, 0.5]}"}


def test_strategies_keep_their_type():
    seen = set()
    players = {"listed": [1.0], "whole": [1], "grid": equilibrist.interval(0, 0.5, step=0.5)}
    equilibrist.solve(lambda profile, seed: seen.add(repr(profile)) or [0] * 3, **{**SOLO, "players": players})
    assert seen == {"[1.0, 1, 0.0]", "[1.0, 1, 0.5]"}


def means(returned, **game):
    items = equilibrist.solve(lambda profile, seed: returned, **{**PAIR, **game}).utilities()["items"]
    return {item["player"]: item["mean"] for item in items}


def test_labelled_utilities_are_read_by_name():
    pandas = pytest.importorskip("pandas")
    by_name = {"column": 0.25, "row": 0.75}
    named_tuple = collections.namedtuple("Payoffs", by_name)(**by_name)
    for returned in (by_name, named_tuple, pandas.Series(by_name), pandas.Series([0.75, 0.25])):
        assert means(returned) == by_name


def test_labelled_metrics_are_read_by_name():
    pandas = pytest.importorskip("pandas")
    returned = {"utilities": [0, 0], "metrics": pandas.Series({"high": 5.5, "low": 0.5})}
    assert means(returned, metrics={"low": (0, 1), "high": (5, 6)}) == {"row": 0, "column": 0}


def test_labels_that_do_not_name_the_seats_are_refused():
    pandas = pytest.importorskip("pandas")
    for returned in (
        pandas.Series({"left": 0, "up": 1}),
        pandas.Series([0, 1], [1, 0]),
        pandas.DataFrame([[0.5, 0.5]]),
    ):
        with pytest.raises(equilibrist.SimulatorError, match="labels|frame"):
            means(returned)
    with pytest.raises(equilibrist.SimulatorError, match="labels"):
        means(pandas.Series({0: 0.1, 1: 0.9}), players={"row": [1], "column": [0]})
