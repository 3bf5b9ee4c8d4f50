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

    result = equilibrist.solve(logged_entry, resume=True, **QUESTION)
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
    result = equilibrist.solve(logged_entry, state=tmp_path, resume=True, **QUESTION)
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


def test_a_new_run_takes_no_earlier_samples_and_says_how_to(monkeypatch, capsys):
    simulate, _ = interrupted()
    interrupt(simulate, name="edited", **WIDE)
    unfinished = equilibrist.connect().jobs()[-1]
    monkeypatch.setenv("TAX", "-20")
    result = equilibrist.solve(simulate, name="edited", **WIDE)
    assert_truth(result, cost=20)
    assert result.id != unfinished.id and not result.job.get("continueFrom")
    assert f'continue_from="{unfinished.id}"' in capsys.readouterr().err

    monkeypatch.setenv("TAX", "0")
    resumed = equilibrist.solve(simulate, name="edited", continue_from=unfinished.id, **WIDE)
    assert_same(resumed, equilibrist.solve(entry, **WIDE))


def test_one_script_runs_twice_at_once_with_other_settings(tmp_path):
    script = """if True:
        import os, time, equilibrist, support
        def simulate(profile, seed):
            time.sleep(0.0005)
            return support.entry(profile, seed, float(os.environ["COST"]))
        result = equilibrist.solve(simulate, players=support.FIRMS, range=(-25, 120), epsilon=3, seed=1)
        print(result.id, flush=True)
    """
    environment = {**os.environ, "EQUILIBRIST_STATE": str(tmp_path)}
    runs = {cost: python(script, env={**environment, "COST": str(cost)}, stdout=subprocess.PIPE) for cost in (20, 40)}
    ids = {cost: process.communicate(timeout=100)[0].strip() for cost, process in runs.items()}
    for cost, id in ids.items():
        assert_truth(equilibrist.connect(state=tmp_path).job(id), cost)


def test_resuming_a_changed_function_needs_the_word_that_the_game_is_the_same(monkeypatch):
    simulate, _ = interrupted()
    interrupt(simulate, name="changed", **WIDE)
    monkeypatch.setenv("TAX", "-0.5")
    with pytest.raises(equilibrist.JobFailed, match="assume_unchanged=True"):
        equilibrist.solve(simulate, name="changed", resume=True, **WIDE)
    result = equilibrist.solve(simulate, name="changed", resume=True, assume_unchanged=True, **WIDE)
    assert result.job["status"] == "succeeded"
    assert result.job["continueFrom"]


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


def test_a_call_that_exits_is_a_lost_query():
    calls = []

    def exiting(profile, seed):
        calls.append(None)
        if len(calls) == 200:
            raise SystemExit("bankrupt")
        return entry(profile, os.urandom(8))

    with pytest.raises(SystemExit):
        equilibrist.solve(exiting, **QUESTION)
    with pytest.raises(equilibrist.JobFailed, match="was lost"):
        equilibrist.solve(exiting, **QUESTION, resume=True)


def test_a_lost_query_of_a_function_that_ignores_its_seed_needs_a_statement():
    calls = []

    def unseeded(profile, seed):
        calls.append(None)
        if len(calls) == 200:
            raise MemoryError
        return entry(profile, os.urandom(8))

    with pytest.raises(equilibrist.SimulatorError):
        equilibrist.solve(unseeded, **QUESTION)
    with pytest.raises(equilibrist.JobFailed, match="failures="):
        equilibrist.solve(unseeded, resume=True, **QUESTION)
    result = equilibrist.solve(unseeded, failures="independent", resume=True, **QUESTION)
    assert result.job["status"] == "succeeded"
    assert result.job["continueFrom"]


def rarely_ruinous(profile, seed):
    return [-2000 if random.Random(seed).random() < 0.0005 else 1]


def test_a_value_outside_the_range_is_asked_first_by_a_new_run():
    game = {"players": {"solo": ["only"]}, "range": (0, 1), "seed": 1}
    with pytest.raises(equilibrist.JobFailed, match="-2000"):
        equilibrist.solve(rarely_ruinous, **game, algorithm="global", samples=50_000)
    with pytest.raises(equilibrist.JobFailed, match="-2000") as caught:
        equilibrist.solve(rarely_ruinous, **{**game, "seed": 2}, epsilon=0.2)
    assert caught.value.result.job["queries"] == 0
