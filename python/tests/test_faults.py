"""Whatever happens to workers, leases and the service, the result is that of a calm run."""

import os
import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import QUESTION, Server, assert_same, calls_in, entry, logged_entry, wait_for

import equilibrist


@pytest.fixture(scope="module")
def calm():
    return equilibrist.solve(entry, **QUESTION)


def test_a_dask_worker_is_killed(tmp_path, monkeypatch, calm):
    distributed = pytest.importorskip("distributed")
    log = tmp_path / "calls"
    monkeypatch.setenv("CALLS", str(log))

    def kill_a_worker():
        wait_for(lambda: len(calls_in(log)) > 300)
        victim = calls_in(log)[-1][0]
        os.kill(int(victim), signal.SIGKILL)
        return victim

    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with (
        distributed.LocalCluster(**options) as cluster,
        distributed.Client(cluster) as client,
        ThreadPoolExecutor(1) as aside,
    ):
        killed = aside.submit(kill_a_worker)
        result = equilibrist.solve(logged_entry, executor=client.get_executor(), **QUESTION)
    assert calls_in(log)[-1][0] != killed.result()
    assert str(os.getpid()) not in {pid for pid, _, _ in calls_in(log)}
    assert_same(result, calm)


def test_leases_are_lost_repeated_and_delayed_and_the_service_is_killed(tmp_path, calm):
    luck = random.Random(1)
    fates = []
    with Server(tmp_path) as server:
        run = equilibrist.start(url=server.url, lease_ms=200, **QUESTION)
        # The client would renew the leases that this test means to lose.
        call = equilibrist.connect(server.url).connection.call

        def tell(lease):
            utilities = [[entry(item["profile"], seed) for seed in item["seeds"]] for item in lease["batch"]]
            call("POST", f"/v1/leases/{lease['id']}/results", {"utilities": utilities})

        delayed = []
        request = {"maxQueries": 40, "wait": 30, "whileRunning": True}
        while lease := call("POST", f"/v1/games/{run.game_id}/leases", request):
            fates.append(luck.choices(["told", "lost", "repeated", "delayed", "released"], [5, 1, 1, 1, 1])[0])
            if len(fates) in (20, 45):
                server.kill_and_restart()
            if fates[-1] == "delayed":
                delayed.append(lease)
            elif fates[-1] == "released":
                call("DELETE", f"/v1/leases/{lease['id']}")
            elif fates[-1] != "lost":
                for _ in range(2 if fates[-1] == "repeated" else 1):
                    tell(lease)
            if len(delayed) > 2:
                tell(delayed.pop(0))
        for lease in delayed:
            tell(lease)
        assert len(fates) > 45 and len(set(fates)) == 5
        assert_same(run.result(), calm)


def test_solve_waits_for_a_service_that_restarts(tmp_path, monkeypatch, calm):
    log = tmp_path / "calls"
    monkeypatch.setenv("CALLS", str(log))
    with Server(tmp_path) as server, ThreadPoolExecutor(2) as executor:
        first = server.process

        def restart():
            wait_for(lambda: len(calls_in(log)) > 300)
            server.kill_and_restart()

        threading.Thread(target=restart).start()
        assert_same(equilibrist.solve(logged_entry, url=server.url, executor=executor, **QUESTION), calm)
        assert server.process is not first
