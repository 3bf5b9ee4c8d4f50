"""Games from files, arrays and data frames, and replies as tables and data frames."""

import inspect
from pathlib import Path

import pytest

import equilibrist
from equilibrist import fields, queries, text
from equilibrist.connection import field_names

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"

ROW = [[3, 1], [4, 0]]
COLUMN = [[3, 4], [1, 0]]


def test_known_payoffs_come_as_one_array_or_as_one_for_each_player():
    numpy = pytest.importorskip("numpy")
    by_cell = numpy.stack([ROW, COLUMN], axis=-1)
    players = {"row": ["yield", "dare"], "column": ["yield", "dare"]}
    for source, axis in [
        ((ROW, COLUMN), None),
        (tuple(numpy.array([ROW, COLUMN])), None),
        (by_cell, -1),
        ([ROW, COLUMN], 0),
    ]:
        game = equilibrist.load(source, players=players, player_axis=axis)
        assert sorted(item["profile"] for item in game.equilibria()["items"]) == [["dare", "yield"], ["yield", "dare"]]
        assert game.regret(profile=("dare", "dare"))["regret"]["estimate"] == 1
        assert game.welfare(rho=-float("inf"))["max"]["value"]["estimate"] == 3


def test_an_array_is_read_unasked_only_if_one_axis_can_be_the_player():
    with pytest.raises(ValueError, match="(?s)two ways.*player_axis=0.*player_axis=-1"):
        equilibrist.load([ROW, COLUMN])
    row, column = [[1, 2, 3], [4, 5, 6]], [[7, 8, 9], [10, 11, 12]]
    items = equilibrist.load([row, column]).utilities()["items"]
    assert [item["estimate"] for item in items if item["profile"] == ["2", "1"]] == [4, 10]


def test_a_polars_frame_is_read_as_its_file():
    class Frame:
        def write_csv(self):
            return (EXAMPLES / "matches.csv").read_text()

    game = equilibrist.load(Frame(), range=(0, 1), seats={"deck": ["first", "second"]})
    assert game.definition["observed"]["observations"] == 3000


def test_a_game_goes_out_to_a_file_and_comes_back(tmp_path):
    equilibrist.load((ROW, COLUMN)).export(tmp_path / "chicken.nfg")
    assert len(equilibrist.load(tmp_path / "chicken.nfg").equilibria("nash")["items"]) == 3


def test_a_data_frame_gives_what_its_file_gives():
    pandas = pytest.importorskip("pandas")
    options = {"range": (0, 1), "seats": {"deck": ["first", "second"]}}
    frame = pandas.read_csv(EXAMPLES / "matches.csv")
    from_file = equilibrist.load(EXAMPLES / "matches.csv", **options).utilities().to_pandas()
    from_frame = equilibrist.load(frame[:1000], **options).append(frame[1000:], rows="new", seats=options["seats"])
    assert from_frame.definition["observed"]["observations"] == len(frame)
    pandas.testing.assert_series_equal(from_frame.utilities().to_pandas()["samples"], from_file["samples"])


def test_an_append_asks_what_its_rows_are_and_can_be_tried_first(tmp_path):
    header, *rows = (EXAMPLES / "matches.csv").read_text().splitlines()
    first, whole = tmp_path / "first.csv", tmp_path / "whole.csv"
    first.write_text("\n".join([header, *rows[:100]]))
    whole.write_text("\n".join([header, *rows[:140], "mill,café,café"]), "latin-1")
    game = equilibrist.load(first, range=(0, 1), seats={"deck": ["first", "second"]}, group="none", drift="average")
    with pytest.raises(equilibrist.Problem, match="rows='whole'") as question:
        game.append(whole, encoding="latin1")
    assert {"rows": "new"} in [choice["options"] for choice in question.value.choices]

    trial = game.append(whole, rows="whole", encoding="latin1", dry_run=True)
    assert (trial["added"], trial["newNames"]) == (41, ["café"])
    assert equilibrist.connect().game(game.id).definition["observed"]["observations"] == 100
    assert game.append(whole, rows="whole", encoding="latin1").definition["observed"]["observations"] == 141
    elo = {item["strategy"]: item["elo"]["estimate"] for item in game.ratings(anchor="mill")["items"]}
    assert elo["mill"] == 0


def test_a_log_shows_how_its_first_matches_were_read(tmp_path, capsys):
    (tmp_path / "log.csv").write_text("winner,loser\nash,bay\nbay,cob\n")
    game = equilibrist.load(tmp_path / "log.csv")
    assert "line 2: ash beat bay" in repr(game)
    assert "line 2: ash beat bay" in capsys.readouterr().err


def test_an_answer_prints_its_play_and_what_is_not_proved():
    mixed = [{"strategy": 0.5, "probability": 0.25}, {"strategy": 1, "probability": 0.75}]
    answer = equilibrist.Reply(
        play=[[{"strategy": {"shade": 0.5}, "probability": 1}], [{"strategy": 0.25, "probability": 1}]],
        items=[{"otherPlay": {"play": [mixed], "value": 3}}],
        advantage={"estimate": 0.5, "lower": 0.3, "upper": 0.7, "likely": [0.4, 0.6]},
        expectedRange=[100, None],
        proved=False,
        better=None,
    )
    assert repr(answer).splitlines() == [
        "play: (shade: 0.5) | 0.25",
        "other play",
        "0.5 (25%), 1 (75%), with the value 3",
        "advantage: 0.50 [0.30, 0.70] (likely 0.40 to 0.60)",
        "expected range: 100, ?",
        "proved: no, these are only the leaders by the estimates",
        "better: undecided",
    ]


def test_a_likely_interval_has_the_digits_that_its_own_width_calls_for():
    regret = {"estimate": 0, "lower": 0, "upper": 65, "likely": [0, 0.0625]}
    assert text.interval(regret) == "0 [0, 65] (likely 0.000 to 0.063)"


def test_a_likely_interval_becomes_two_columns_of_numbers():
    pytest.importorskip("pandas")
    gain = {"estimate": 0.5, "lower": 0.3, "upper": 0.7, "likely": [0.4, 0.6]}
    (row,) = equilibrist.Reply(items=[{"gain": gain}]).to_pandas().to_dict("records")
    assert list(row) == ["gain", "gain_lower", "gain_upper", "gain_likely_lower", "gain_likely_upper"]
    assert list(row.values()) == [0.5, 0.3, 0.7, 0.4, 0.6]


def test_every_page_reaches_pandas():
    numpy = pytest.importorskip("numpy")
    pytest.importorskip("pandas")
    payoffs = numpy.arange(20 * 20 * 2).reshape(20, 20, 2)
    utilities = equilibrist.load(payoffs).utilities()
    assert sorted(utilities.to_pandas()["estimate"]) == list(range(800))
    assert repr(utilities).endswith("… and 780 more.")


def test_nested_bounds_become_columns():
    pytest.importorskip("pandas")
    frame = equilibrist.load((ROW, COLUMN)).equilibria().to_pandas().set_index("profile")
    assert list(frame.loc[[("1", "2")], ["regret_upper", "utilities_0", "utilities_1_lower"]].iloc[0]) == [0, 1, 4]


def test_names_stay_text():
    game = equilibrist.load((ROW, COLUMN), players={"row": ["<script>", "b"], "column": ["c", "d"]})
    assert "<script>" not in game.utilities()._repr_html_() + game._repr_html_()
    assert "\x1b" not in repr(equilibrist.Reply(items=[{"strategy": "\x1b[2J"}]))


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        ((0.5, 0.4251, 0.5741), "0.500 [0.425, 0.575]"),
        ((-10.04, -14.81, -6.79), "-10.0 [-14.9, -6.7]"),
        ((2.5, 2.5, 2.5), "2.5"),
        ((2, 1, 3), "2 [1, 3]"),
        ((None, None, None), "? [?, ?]"),
        ((12345.6, 11111.1, 13999.9), "12300 [11100, 14000]"),
    ],
)
def test_printed_bounds_are_rounded_outwards(numbers, expected):
    assert text.interval(dict(zip(text.BOUNDS, numbers, strict=True))) == expected


@pytest.fixture(scope="module")
def api():
    return equilibrist.connect().connection.call("GET", "/docs/json")


def body_of(api, path):
    return api["paths"][path]["post"]["requestBody"]["content"]["application/json"]["schema"]


def test_there_is_a_method_for_each_query_of_the_api(api):
    served = {
        path.rpartition("/")[2]
        for path, operations in api["paths"].items()
        if any("queries" in operation.get("tags", []) for operation in operations.values())
    }
    methods = {name for name, _ in inspect.getmembers(queries.Queries, inspect.isfunction) if name[0] != "_"}
    assert methods == served
    assert field_names(api, body_of(api, "/v1/jobs/{id}/regret")) == queries.REGRET_BODY


def test_each_field_of_the_api_has_its_place(api):
    job = body_of(api, "/v1/jobs")
    beside_a_goal = equilibrist.connect().connection.goal_fields()
    assert field_names(api, body_of(api, "/v1/games")) - {"extends"} == fields.GAME_FIELDS
    assert field_names(api, job["properties"]["goal"]) - {"type", "metrics"} == beside_a_goal
    assert field_names(api, job) & (fields.GAME_FIELDS | fields.SIMULATOR_FIELDS) == {"name"}
    assert field_names(api, job) >= fields.USUAL_JOB_FIELDS
