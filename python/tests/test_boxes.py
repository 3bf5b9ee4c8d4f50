"""Intervals and boxes, in a market whose equilibrium is known: each of two firms makes a third of a good's level."""

import random

import pytest

import equilibrist

LEVELS = {"tea": 9, "rice": 6}
FIRMS = {"players": [{"name": "firm", "count": 2, "parameters": dict.fromkeys(LEVELS, (0, 5))}], "range": (-40, 45)}


def market(profile, seed):
    assert all(type(amount) is float for own in profile for amount in own.values())
    luck = random.Random(seed).uniform(-1, 1)
    prices = {good: level + luck - sum(own[good] for own in profile) for good, level in LEVELS.items()}
    return [sum(own[good] * prices[good] for good in LEVELS) for own in profile]


def tea(profile, seed):
    assert all(type(amount) is float for amount in profile)
    return market([{"tea": amount, "rice": 0.0} for amount in profile], seed)


@pytest.fixture(scope="module")
def found():
    return equilibrist.solve(market, **FIRMS, goal="equilibrium", max_queries=3000, seed=1)


def test_a_box_gives_a_dictionary(found):
    [[played]] = found.answer["play"]
    assert played == {"strategy": pytest.approx({"tea": 3, "rice": 2}, abs=0.1), "probability": 1}
    assert "(tea: " in str(found)
    assert 'curves: 2, which to_pandas("curves") lists' in str(found)
    with pytest.raises(equilibrist.Problem, match="needs a grid"):
        found.utilities()


def test_curves_have_a_row_for_each_point(found):
    pytest.importorskip("pandas")
    best = found.answer["play"][0][0]["strategy"]
    rows = found.to_pandas("curves")
    assert set(rows.parameter) == set(LEVELS)
    for row in rows.itertuples():
        own = best[row.parameter]
        truth = (row.value - own) * (LEVELS[row.parameter] - 2 * own - row.value)
        assert row.gain_lower <= truth <= row.gain_upper


def test_an_answer_can_be_judged_and_continued(found):
    play = found.answer["play"]
    judged = equilibrist.solve(market, **FIRMS, goal="regret", mix=play, untested=0.2, max_queries=4000, seed=1)
    assert (judged.answer["play"], judged.answer["untested"]) == (play, 0.2)
    more = equilibrist.solve(market, **FIRMS, goal="equilibrium", untested=0.2, epsilon=5, continue_from=found)
    assert more.answer["regret"]["upper"] <= 5


def test_an_interval_gives_a_float():
    players = [{"name": name, "strategies": equilibrist.interval(0, 5)} for name in "ab"]
    answer = equilibrist.solve(
        tea, players=players, range=(-15, 25), goal="equilibrium", max_queries=1500, seed=1
    ).answer
    for [played], mix in zip(answer["play"], answer["mix"], strict=True):
        assert played["strategy"] == pytest.approx(3, abs=0.15)
        assert mix == {played["strategy"]: 1}
