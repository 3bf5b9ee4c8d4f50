import os
import random
import time
import traceback
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from support import GAME, QUESTION, Server, assert_same, assert_truth, entry

import equilibrist
from equilibrist import local_service


@pytest.fixture(scope="module")
def calm():
    return equilibrist.solve(entry, **QUESTION)


def test_it_finds_the_one_pure_equilibrium():
    result = equilibrist.solve(entry, **GAME, goal="pure-equilibria", epsilon=1, seed=1)
    assert [item["profile"] for item in result.answer["items"]] == [["out", "out", "in", "in"]]
    assert "out, out, in, in" in repr(result)
    assert "<table>" in result._repr_html_()


def test_the_bounds_hold_the_truth(calm):
    assert_truth(calm)


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_an_executor_does_not_change_the_result(pool, calm):
    with pool(3) as executor:
        assert_same(equilibrist.solve(entry, executor=executor, **QUESTION), calm)


def test_an_ask_and_tell_loop_gives_the_same(calm):
    run = equilibrist.start(**QUESTION)
    for lease in run:
        with pytest.raises(ValueError, match=f"seed {lease.queries[0][1]}.*4 finite numbers"):
            run.tell(lease, [[0]] * len(lease))
        run.tell(lease, [entry(profile, seed) for profile, seed in lease])
    assert_same(run.result(), calm)


def test_nodes_work_with_the_worker_token(tmp_path, calm):
    with Server(tmp_path, "--token", "owner", "--worker-token", "node") as server, ThreadPoolExecutor(2) as nodes:
        run = equilibrist.start(url=server.url, token="owner", **QUESTION)
        done = [nodes.submit(equilibrist.work, entry, run.game_id, url=server.url, token="node") for _ in range(2)]
        assert_same(run.result(), calm)
        assert sum(node.result() for node in done) >= calm.job["queries"]
        with pytest.raises(equilibrist.Problem, match="token="):
            equilibrist.solve(entry, url=server.url, **QUESTION)


def test_a_lease_renews_itself_while_a_call_runs():
    calls = []

    def slow_at_first(profile, seed):
        calls.append(seed)
        time.sleep(2.5 if len(calls) == 1 else 0)
        return [random.SystemRandom().random()]

    # A lease that expired would be lost, which fails a job whose function ignores its seed.
    game = {"players": {"solo": ["only"]}, "range": (0, 1), "lease_ms": 1000}
    with ThreadPoolExecutor(4) as executor:
        result = equilibrist.solve(slow_at_first, executor=executor, **game, algorithm="global", samples=1)
    assert result.job["status"] == "succeeded"
    assert len(calls) == result.job["queries"] + result.job.get("checkQueries", 0)


class Unpicklable(Exception):
    def __init__(self, first, second):
        super().__init__(f"{first} and {second}")


def fails_when_all_enter(profile, seed):
    if "out" not in profile:
        raise Unpicklable("too many", seed)
    return entry(profile, seed)


@pytest.mark.parametrize("pool", [None, ThreadPoolExecutor, ProcessPoolExecutor])
def test_an_exception_comes_with_its_traceback_profile_and_seed(pool):
    executor = pool and pool(2)
    with pytest.raises(equilibrist.SimulatorError) as caught:
        equilibrist.solve(fails_when_all_enter, executor=executor, **QUESTION)
    if executor:
        executor.shutdown()
    error = caught.value
    assert error.profile == ["in"] * 4
    assert f"{error.profile} with seed {error.seed}" in str(error)
    assert f"too many and {error.seed}" in str(error.__cause__)
    assert 'raise Unpicklable("too many", seed)' in "".join(traceback.format_exception(error))


@pytest.mark.parametrize("returned", [None, 3, "1234", [1, 2], [0, 0, 0, float("nan")], {"utility": [0] * 4}])
def test_a_bad_return_value_is_named(returned):
    with pytest.raises(equilibrist.SimulatorError, match=r"profile \[.*seed \d+: it returned"):
        equilibrist.solve(lambda profile, seed: returned, **QUESTION)


def test_metrics_go_by_name():
    def with_metrics(profile, seed):
        return {"utilities": entry(profile, seed), "metrics": {"one": 1, "entrants": profile.count("in")}}

    result = equilibrist.solve(with_metrics, metrics={"entrants": (0, 4), "one": (0, 1)}, **QUESTION)
    entrants = result.equilibria()["items"][0]["metrics"]["entrants"]
    assert 1 < entrants["lower"] <= 2 <= entrants["upper"] < 3


def test_a_refused_job_leaves_no_game_behind():
    games = len(equilibrist.connect().games())
    with pytest.raises(equilibrist.Problem, match="epsilom"):
        equilibrist.solve(entry, **GAME, epsilom=1)
    assert len(equilibrist.connect().games()) == games


def test_a_misspelt_field_of_the_game_is_shown_the_right_one():
    with pytest.raises(equilibrist.Problem, match=r"(?s)constantSun.*\bconstant_sum\b"):
        equilibrist.solve(entry, **QUESTION, constant_sun=1)


def test_a_result_says_when_its_function_ignores_the_seed(calm):
    unseeded = equilibrist.solve(lambda profile, seed: entry(profile, os.urandom(8)), **QUESTION)
    assert "not seen to repeat itself" in repr(unseeded)
    assert "not seen to repeat itself" not in repr(calm)


def test_a_warning_is_printed_once():
    def coordinate(profile, seed, prizes):
        return [prizes[profile[0]] if profile[0] == profile[1] else 0] * 2

    designs = {"even": {"prizes": [0.5, 0.5]}, "uneven": {"prizes": [0.2, 1]}}
    game = {"players": {"row": [0, 1], "column": [0, 1]}, "range": (0, 1), "designs": designs}
    result = equilibrist.solve(coordinate, **game, goal="best-design", metric="welfare", epsilon=0.05, seed=1)
    (warning,) = result.job["warnings"]
    assert repr(result).count(warning) == 1


def test_a_seeded_function_is_repeatable_with_designs():
    designs = {"cheap": {"cost": 30}, "dear": {"cost": 40}}
    question = {**QUESTION, "range": (-25, 110)}
    assert equilibrist.solve(entry, **question, designs=designs, goal="equilibrium").job["repeatable"]


def test_progress_ends_with_the_job():
    seen = []
    equilibrist.solve(entry, progress=seen.append, **QUESTION)
    assert seen[-1]["status"] == "succeeded"


def test_a_forecast_brackets_the_run():
    question = {**QUESTION, "algorithm": "psp"}
    forecast = equilibrist.forecast(**question)
    assert forecast["minQueries"] <= equilibrist.solve(entry, **question).job["queries"] <= forecast["maxQueries"]


def test_without_the_command_it_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.delenv("EQUILIBRIST_COMMAND")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(equilibrist.ServiceUnavailable, match="(?s)Node.js.*npm link.*EQUILIBRIST_COMMAND"):
        equilibrist.solve(entry, state=tmp_path, **QUESTION)


def test_a_service_that_cannot_start_says_so_without_waiting(tmp_path):
    (tmp_path / "equilibrist.db").write_text("This is no database. " * 100)
    started = time.monotonic()
    with pytest.raises(equilibrist.ServiceUnavailable, match="Cannot use the database"):
        equilibrist.connect(state=tmp_path)
    assert time.monotonic() - started < local_service.START_SECONDS / 2


def test_a_worker_follows_its_game_to_the_one_that_extends_it():
    first = equilibrist.start(**QUESTION)
    first.cancel()
    second = equilibrist.start(**{**QUESTION, "range": (-25, 120)}, continue_from=first.job_id)
    assert equilibrist.work(entry, first.game_id, follow=True) > 0
    assert_truth(second.result())
