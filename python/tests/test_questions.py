"""Leagues and designs, against closed forms."""

import math
import random

import pytest

import equilibrist

SKILLS = {"novice": 0, "club": 1, "master": 2.5}
LEAGUE = {"players": [{"name": "agent", "count": 2, "strategies": list(SKILLS)}], "range": (0, 1), "constant_sum": 1}


def chance(first, second):
    return 1 / (1 + math.exp(SKILLS[second] - SKILLS[first]))


def match(profile, seed):
    assert profile[0] != profile[1], "A mirror match is known, and is never simulated."
    wins = random.Random(seed).random() < chance(*profile)
    return [wins, 1 - wins]


def test_a_league_is_ranked_and_rated():
    result = equilibrist.solve(match, **LEAGUE, goal="ranking", top=1, epsilon=0.05, seed=1)
    assert result.answer["top"] == ["master"]
    ratings = result.ratings()
    for item in ratings["items"]:
        score = sum(chance(item["strategy"], other) for other in SKILLS if other != item["strategy"]) / 2
        assert item["score"]["lower"] <= score <= item["score"]["upper"]
    assert any(line.startswith("master     1") for line in repr(ratings).splitlines())


def cournot(profile, seed, tax):
    """Two firms each make (1 - tax) / 3 in equilibrium."""
    price = random.Random(seed).uniform(0.9, 1.1) - sum(profile)
    return {"utilities": [amount * (price - tax) for amount in profile], "metrics": {"revenue": tax * sum(profile)}}


MARKET = {
    "players": [{"name": "firm", "count": 2, "strategies": {"from": 0.1, "to": 0.3, "step": 0.1}}],
    "range": (-0.1, 0.3),
    "metrics": {"revenue": (0, 0.3)},
    "designs": {"low": {"tax": 0.1}, "high": {"tax": 0.4}},
    "seed": 1,
}


def test_the_best_design_is_found():
    result = equilibrist.solve(cournot, **MARKET, goal="best-design", metric="revenue", epsilon=0.01)
    assert result.answer["design"] == "high"
    assert "ruled out" in repr(result)


def test_designs_are_judged_at_found_plays_of_an_interval_on_a_budget():
    market = {**MARKET, "players": [{"name": "firm", "count": 2, "strategies": {"from": 0.1, "to": 0.3}}]}
    answer = equilibrist.solve(cournot, **market, goal="best-design", metric="revenue", max_queries=3000).answer
    assert (answer["design"], answer["concept"], answer["proved"]) == ("high", "found", False)
    assert "regret" in answer["note"]
    low, high = answer["items"]
    assert (low["ruledOut"], high["ruledOut"]) == (True, False)
    ((chosen,),) = high["play"]
    assert chosen["strategy"] == pytest.approx(0.2, abs=0.02)
    assert high["value"]["likely"][0] <= 0.16 <= high["value"]["likely"][1]


@pytest.mark.parametrize("concept", ["found", "pure", "correlated"])
def test_every_reply_about_designs_names_its_concept(concept):
    result = equilibrist.solve(cournot, **MARKET, goal="best-design", metric="revenue", concept=concept, epsilon=0.01)
    replies = [result.answer, result.outcomes(concept=concept), result.compare(concept=concept)]
    assert [reply["concept"] for reply in replies] == [concept] * 3


def test_each_design_gets_its_params_and_numbers_stay_numbers():
    result = equilibrist.solve(cournot, **MARKET, epsilon=0.01)
    for design, amount, revenue in [("low", 0.3, 0.06), ("high", 0.2, 0.16)]:
        assert [amount, amount] in [item["profile"] for item in result.equilibria(design=design)["items"]]
        assert result.regret(design=design, mix=[{amount: 1}])["regret"]["lower"] == 0
        (value,) = [item["value"] for item in result.outcomes(design=design)["items"] if item["name"] == "revenue"]
        assert value["lower"] <= revenue <= value["upper"]
    for item in result.compare("low", "high")["items"]:
        assert item["change"]["lower"] <= -0.3 * item["strategy"] <= item["change"]["upper"]
    pytest.importorskip("pandas")
    assert result.to_pandas().groupby("design").size().to_dict() == {"low": 9, "high": 9}


def entry(profile, seed):
    """Entering pays 1 alone and -1 in company, so each of two firms enters half of the time."""
    luck = random.Random(seed).uniform(-0.1, 0.1)
    return [(3 - 2 * profile.count("in") + luck) * (own == "in") for own in profile]


ENTRY = {"players": [{"name": "firm", "count": 2, "strategies": ["in", "out"]}], "range": (-1.1, 1.1), "seed": 1}


def test_a_short_run_gives_a_play_a_likely_regret_and_a_forecast():
    short = equilibrist.solve(entry, **ENTRY, goal="equilibrium", max_queries=1000)
    regret = short.answer["regret"]
    assert regret["lower"] <= regret["likely"][0] <= regret["likely"][1] < regret["upper"]
    assert {item["strategy"] for item in short.answer["play"][0]} == {"in", "out"}
    forecast = equilibrist.forecast(**ENTRY, goal="equilibrium", epsilon=0.05, continue_from=short)
    low, high = forecast["expectedRange"]
    assert 0 < low <= forecast["expectedQueries"] <= high


def test_a_good_start_is_only_certified():
    start = [[{"strategy": "in", "probability": 0.5}, {"strategy": "out", "probability": 0.5}]]
    result = equilibrist.solve(entry, **ENTRY, goal="equilibrium", start=start, epsilon=0.1)
    assert result.answer["play"] == start
    assert result.answer["regret"]["upper"] <= 0.1
