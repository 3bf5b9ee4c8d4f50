"""Executors that cannot run the function, and workers whose random generators repeat each other."""

import multiprocessing
import random
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from support import QUESTION, assert_same, entry, python, wait_for

import equilibrist

EQUALS = {"players": [{"name": "agent", "count": 2, "strategies": ["x", "y"]}], "range": (0, 1), "constant_sum": 1}
MATCHES = {**EQUALS, "algorithm": "global", "samples": 200, "seed": 1}

made_at_import = random.Random()


def forked(**options):
    return ProcessPoolExecutor(2, multiprocessing.get_context("fork"), **options)


def toss(chance):
    """Slow enough for every worker to get some."""
    time.sleep(0.001)
    return [1, 0] if chance < 0.5 else [0, 1]


def shares_a_generator(profile, seed):
    return toss(made_at_import.random())


def seeds_a_shared_generator(profile, seed):
    made_at_import.seed(seed)
    return toss(made_at_import.random())


def seed_from_entropy():
    made_at_import.seed()


def uses_random(profile, seed):
    return toss(random.random())


def uses_numpy(profile, seed):
    import numpy

    return toss(numpy.random.random())


class Model:
    """A pool pickles it anew for each task."""

    def __init__(self, generator):
        self.generator = generator

    def __call__(self, profile, seed):
        return toss(self.generator.random())


def test_workers_that_repeat_each_other_are_refused():
    with forked() as pool, pytest.raises(equilibrist.SimulatorError, match=r"repeat each other.*Random\(seed\)"):
        equilibrist.solve(shares_a_generator, executor=pool, **MATCHES)


def test_a_generator_that_travels_with_the_function_is_refused():
    model = Model(pytest.importorskip("numpy").random.default_rng())
    with ProcessPoolExecutor(1) as pool, pytest.raises(equilibrist.SimulatorError, match="PCG64.*repeat each other"):
        equilibrist.solve(model, executor=pool, **MATCHES)


def test_a_process_that_would_repeat_the_run_that_it_continues_is_refused():
    script = """if True:
        import random, equilibrist
        generator = random.Random(0)
        def constant_start(profile, seed):
            return [generator.random() < 0.5]
        equilibrist.solve(constant_start, players={"solo": ["only"]}, range=(0, 1), epsilon=%s, resume=True)
    """
    assert python(script % 0.2).wait() == 0
    assert "repeat each other" in python(script % 0.1, stderr=subprocess.PIPE).communicate()[1]


def test_a_node_that_repeats_another_is_refused():
    run = equilibrist.start(**{**MATCHES, "samples": 5000})
    script = f"""if True:
        import equilibrist, test_executors
        test_executors.made_at_import.seed(0)
        equilibrist.work(test_executors.shares_a_generator, "{run.game_id}")
    """
    nodes = [python(script, stderr=subprocess.PIPE) for _ in range(2)]
    wait_for(lambda: any(node.poll() for node in nodes))
    run.cancel()
    assert sorted("repeat each other" in node.communicate()[1] for node in nodes) == [False, True]


def test_generators_that_each_call_or_each_worker_seeds_are_sound():
    with forked() as pool:
        result = equilibrist.solve(seeds_a_shared_generator, executor=pool, **MATCHES)
    assert_same(result, equilibrist.solve(seeds_a_shared_generator, **MATCHES))
    with forked(initializer=seed_from_entropy) as pool:
        assert equilibrist.solve(shares_a_generator, executor=pool, **MATCHES).job["status"] == "succeeded"


@pytest.mark.parametrize("function", [uses_random, uses_numpy])
def test_the_global_generators_follow_the_seed_and_are_left_as_they_were(function):
    numpy = pytest.importorskip("numpy")
    random.seed(5)
    numpy.random.seed(5)
    alone = equilibrist.solve(function, **MATCHES)
    assert (random.random(), numpy.random.random()) == (random.Random(5).random(), numpy.random.RandomState(5).random())
    assert alone.job["repeatable"]
    with forked() as pool:
        assert_same(equilibrist.solve(function, executor=pool, **MATCHES), alone)
    with ThreadPoolExecutor(2) as threads:
        assert not equilibrist.solve(function, executor=threads, **MATCHES).job["repeatable"]


def test_the_global_generator_does_not_repeat_one_that_is_made_from_the_seed():
    def coincide(profile, seed):
        return [random.random() == random.Random(seed).random()]

    result = equilibrist.solve(coincide, players={"solo": ["only"]}, range=(0, 1), epsilon=0.2)
    assert result.utilities()["items"][0]["mean"] == 0


def test_a_function_that_cannot_be_pickled_says_so():
    with ProcessPoolExecutor(1) as pool, pytest.raises(equilibrist.EquilibristError, match="cannot load.*<lambda>"):
        equilibrist.solve(lambda profile, seed: [0] * 4, executor=pool, **QUESTION)


def test_a_pool_that_cannot_import_the_function_loses_nothing():
    # As in a notebook, the workers have no file from which to import it.
    script = """if True:
        import multiprocessing, os, equilibrist, support
        from concurrent.futures import ProcessPoolExecutor
        def in_a_notebook(profile, seed):
            return support.entry(profile, os.urandom(8))
        try:
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                equilibrist.solve(in_a_notebook, executor=pool, **support.QUESTION)
        except equilibrist.EquilibristError as error:
            print(error)
        print(equilibrist.solve(in_a_notebook, resume=True, **support.QUESTION).job["status"])
    """
    output = python(script, stdout=subprocess.PIPE, stderr=subprocess.PIPE).communicate()[0]
    assert "cannot load in_a_notebook, so no query was run" in output
    assert output.endswith("succeeded\n")


def test_a_scheduler_whose_jobs_are_no_futures_is_told_what_to_use():
    class Job:
        def cancel(self):
            cancelled.append(self)

    class Scheduler:
        def submit(self, function, *arguments):
            return Job()

    cancelled = []
    with pytest.raises(TypeError, match="Scheduler is none.*equilibrist.work"):
        equilibrist.solve(entry, executor=Scheduler(), **QUESTION)
    assert len(cancelled) == 1
