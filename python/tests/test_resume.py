import dataclasses
import functools
import json
import os
import random
import signal
import subprocess

import pytest
from support import (
    FIRMS,
    QUESTION,
    assert_same,
    assert_truth,
    calls_in,
    entry,
    logged_entry,
    python,
    repeats_in,
    wait_for,
)

import equilibrist
from equilibrist.fingerprint import fingerprint

SOLVE = "import equilibrist, support; equilibrist.solve(support.logged_entry, **support.QUESTION)"
WIDE = {**QUESTION, "range": (-25, 120)}


def interrupted(cost=40, after=300):
    """A function that is interrupted once, and the calls that it completes."""
    calls = []

    def simulate(profile, seed):
        calls.append(None)
        if len(calls) == after:
            raise KeyboardInterrupt
        return entry(profile, seed, cost + float(os.environ.get("TAX", 0)))

    return simulate, calls


def interrupt(function, **fields):
    with pytest.raises(KeyboardInterrupt):
        equilibrist.solve(function, **fields)
    wait_for(lambda: equilibrist.connect().jobs()[-1].job["queries"] > 0)


def test_ctrl_c_loses_no_sample(tmp_path, monkeypatch):
    calm = equilibrist.solve(entry, **QUESTION)
    monkeypatch.setenv("CALLS", str(tmp_path / "calls"))
    process = python(SOLVE, stderr=subprocess.PIPE)
    wait_for(lambda: len(calls_in(tmp_path / "calls")) > 400)
    process.send_signal(signal.SIGINT)
    assert "KeyboardInterrupt" in process.communicate()[1]

    result = equilibrist.solve(logged_entry, **QUESTION)
    assert_same(result, calm)
    # Only the call that was interrupted may be run again, beside the service's checks.
    assert repeats_in(tmp_path / "calls") <= 1 + result.job.get("checkQueries", 0)


def test_a_dead_process_resumes_and_takes_its_service_along(tmp_path, monkeypatch):
    calm = equilibrist.solve(entry, **QUESTION)
    monkeypatch.setenv("CALLS", str(tmp_path / "calls"))
    process = python(SOLVE, env={**os.environ, "EQUILIBRIST_STATE": str(tmp_path)})
    wait_for(lambda: len(calls_in(tmp_path / "calls")) > 600)
    process.kill()
    process.wait()
    address = json.loads((tmp_path / "service.json").read_text())

    def has_stopped():
        try:
            equilibrist.connect(**address).jobs()
        except equilibrist.EquilibristError:
            return True

    wait_for(has_stopped)
    result = equilibrist.solve(logged_entry, state=tmp_path, **QUESTION)
    assert_same(result, calm)
    # At most the lease under way is run again: a fifth of a second of calls that take a millisecond.
    assert repeats_in(tmp_path / "calls") <= 200 + result.job.get("checkQueries", 0)


def test_two_processes_share_a_state_folder(tmp_path):
    environment = {**os.environ, "EQUILIBRIST_STATE": str(tmp_path), "CALLS": str(tmp_path / "calls")}
    waits = "import equilibrist; equilibrist.connect(); print(flush=True); input()"
    owner = python(waits, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    owner.stdout.readline()
    guest = python(SOLVE, env=environment)
    wait_for(lambda: len(calls_in(tmp_path / "calls")) > 300)
    # The owner's service ends with it, and the guest starts another.
    owner.communicate("\n")
    assert guest.wait(120) == 0
    (result,) = equilibrist.connect(state=tmp_path).jobs()
    assert_same(result, equilibrist.solve(entry, **QUESTION))


def test_a_function_that_counts_its_calls_is_still_the_same(capsys):
    simulate, calls = interrupted()
    interrupt(simulate, name="counted", **QUESTION)
    result = equilibrist.solve(simulate, name="counted", **QUESTION)
    assert "Resuming" in capsys.readouterr().err
    assert len(equilibrist.connect().jobs(game_id=result.job["gameId"])) == 1
    assert len(calls) < result.job["queries"] + result.job.get("checkQueries", 0) + 200


def test_two_functions_of_one_name_never_share_samples(capsys):
    first, _ = interrupted(cost=40)
    interrupt(first, name="two", **WIDE)
    second, _ = interrupted(cost=20, after=None)
    assert_truth(equilibrist.solve(second, name="two", **WIDE), cost=20)
    assert "has changed" in capsys.readouterr().err
    assert_truth(equilibrist.solve(first, name="two", **WIDE), cost=40)
    assert "Resuming" in capsys.readouterr().err


def test_a_change_that_no_fingerprint_shows_is_found_by_the_service(monkeypatch, capsys):
    simulate, _ = interrupted()
    interrupt(simulate, name="hidden", **WIDE)
    monkeypatch.setenv("TAX", "-20")
    assert_truth(equilibrist.solve(simulate, name="hidden", **WIDE), cost=20)
    assert "no longer gives the results" in capsys.readouterr().err


def test_a_repaired_function_keeps_its_samples_when_told_to():
    calls = []

    def simulate(profile, seed):
        if seed % 200 == 0:
            raise ZeroDivisionError
        return entry(profile, seed)

    with pytest.raises(equilibrist.SimulatorError):
        equilibrist.solve(simulate, **QUESTION)
    broken = equilibrist.connect().jobs()[-1]

    def simulate(profile, seed):  # noqa: F811
        calls.append(seed)
        return entry(profile, seed)

    result = equilibrist.solve(simulate, resume=True, **QUESTION)
    assert result.id == broken.id
    assert_truth(result)


def test_a_wider_range_keeps_the_samples():
    def rarely_large(profile, seed):
        return [5 if random.Random(seed).random() < 0.002 else 0.5]

    question = {"players": {"solo": ["only"]}, "algorithm": "global", "samples": 5000, "seed": 1}
    with pytest.raises(equilibrist.JobFailed, match="(?s)outside.*range=") as caught:
        equilibrist.solve(rarely_large, range=(0, 1), **question)
    assert "Refuted" in repr(caught.value.result)
    result = equilibrist.solve(rarely_large, range=(0, 5), resume=True, **question)
    assert result.job["continueFrom"] == caught.value.result.id
    direct = equilibrist.solve(rarely_large, range=(0, 5), fresh=True, **question)
    assert result.utilities()["items"][0]["mean"] == pytest.approx(direct.utilities()["items"][0]["mean"])


def test_a_game_grows_from_an_earlier_result():
    def with_waiting(profile, seed):
        return entry(profile, seed)

    first = equilibrist.solve(with_waiting, **QUESTION)
    larger = {**QUESTION, "players": [{**FIRMS[0], "strategies": ["out", "in", "wait"]}]}
    grown = equilibrist.solve(with_waiting, continue_from=first, **larger)
    assert_truth(grown)
    assert grown.job["queries"] < equilibrist.solve(with_waiting, **larger).job["queries"]


def test_a_lost_query_of_a_function_that_ignores_its_seed_needs_a_statement():
    calls = []

    def unseeded(profile, seed):
        calls.append(None)
        if len(calls) == 200:
            raise MemoryError
        return entry(profile, random.getrandbits(64))

    with pytest.raises(equilibrist.SimulatorError):
        equilibrist.solve(unseeded, **QUESTION)
    with pytest.raises(equilibrist.JobFailed, match="failures"):
        equilibrist.solve(unseeded, **QUESTION)
    result = equilibrist.solve(unseeded, failures="independent", **QUESTION)
    assert result.job["status"] == "succeeded"
    assert result.job["continueFrom"]


def defined(source):
    scope = {"__name__": "__main__"}
    exec(source, scope)
    return scope["simulate"]


MODEL = """
import dataclasses, functools, random, threading
COST = 40
TABLE = {"in": [1, 2], "tags": {"a", "b"}}
NOISE, LOCK = random.Random(), threading.Lock()
@functools.cache
def demand(seed): return seed % 7
@dataclasses.dataclass
class Market:
    size: int
    def price(self): return self.size * 3
MARKET = Market(5)
def simulate(profile, seed, fee=9):
    with LOCK:
        return [demand(seed) - COST + TABLE["in"][1] + MARKET.price() + NOISE.random() for _ in profile]
"""


@pytest.mark.parametrize(
    "edit",
    [("40", "41"), ("[1, 2]", "[1, 3]"), ('"b"', '"c"'), ("% 7", "% 8"), ("* 3", "* 4"), ("(5)", "(6)"), ("=9", "=8")],
)
def test_a_fingerprint_sees_what_the_function_reaches(edit):
    assert fingerprint(defined(MODEL.replace(*edit))) != fingerprint(defined(MODEL))


def test_a_fingerprint_is_the_same_in_another_process_and_ignores_comments():
    script = "import test_resume as t; print(t.fingerprint(t.defined('# A note.' + t.MODEL + 'UNUSED = 1')))"
    assert python(script, stdout=subprocess.PIPE).communicate()[0].strip() == fingerprint(defined(MODEL))


def test_a_fingerprint_sees_partials_objects_and_arrays():
    numpy = pytest.importorskip("numpy")

    @dataclasses.dataclass
    class Model:
        weights: object

        def __call__(self, profile, seed):
            return self.weights

    changed = numpy.zeros(5000)
    changed[2500] = 1
    functions = [functools.partial(entry, cost=1), functools.partial(entry, cost=2)]
    functions += [Model(numpy.zeros(5000)), Model(changed), Model(changed).__call__]
    assert len(set(map(fingerprint, functions))) == len(functions)
    assert fingerprint(Model(changed)) == fingerprint(Model(changed.copy()))
