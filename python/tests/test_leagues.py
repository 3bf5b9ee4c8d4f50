"""Challenges and tables of distinct seats."""

import math
import random

import equilibrist


def test_a_challenger_is_tested_against_the_champion():
    def match(profile, seed):
        wins = random.Random(seed).random() < (0.6 if profile[0] == "patch" else 0.4)
        return [wins, 1 - wins]

    league = {"players": [{"name": "engine", "count": 2, "strategies": ["patch", "trunk"]}], "range": (0, 1)}
    goal = {"goal": "challenge", "challenger": "patch", "champion": "trunk", "elo": (0, 20)}
    answer = equilibrist.solve(match, **league, constant_sum=1, **goal, seed=1).answer
    assert answer["better"] is True
    assert answer["elo"]["lower"] <= 400 * math.log10(0.6 / 0.4) <= answer["elo"]["upper"]


def test_distinct_seats_never_share_a_strategy():
    def table_of_three(profile, seed):
        assert len(set(profile)) == 3
        return [agent == max(profile) for agent in profile]

    players = [{"name": "agent", "count": 3, "strategies": [1, 2, 3, 4], "distinct": True}]
    result = equilibrist.solve(table_of_three, players=players, range=(0, 1), goal="ranking", top=1, epsilon=0.1)
    assert result.answer["proved"]
    assert result.answer["top"] == [4]
