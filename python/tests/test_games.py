"""Games from files, arrays and data frames, and replies as tables and data frames."""

import inspect
from pathlib import Path

import pytest

import equilibrist
from equilibrist import fields, queries, text

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"

ROW = [[3, 1], [4, 0]]
COLUMN = [[3, 4], [1, 0]]


def test_known_payoffs_come_as_one_array_or_as_one_for_each_player():
    numpy = pytest.importorskip("numpy")
    for source in [(ROW, COLUMN), (numpy.array(ROW), numpy.array(COLUMN)), numpy.stack([ROW, COLUMN], axis=-1)]:
        game = equilibrist.load(source, players={"row": ["yield", "dare"], "column": ["yield", "dare"]})
        assert sorted(item["profile"] for item in game.equilibria()["items"]) == [["dare", "yield"], ["yield", "dare"]]
        assert game.regret(profile=("dare", "dare"))["regret"]["estimate"] == 1
        assert game.welfare(rho=-float("inf"))["max"]["value"]["estimate"] == 3


def test_a_game_goes_out_to_a_file_and_comes_back(tmp_path):
    equilibrist.load((ROW, COLUMN)).export(tmp_path / "chicken.nfg")
    assert len(equilibrist.load(tmp_path / "chicken.nfg").equilibria("nash")["items"]) == 3


def test_a_data_frame_gives_what_its_file_gives():
    pandas = pytest.importorskip("pandas")
    options = {"range": (0, 1), "seats": {"deck": ["first", "second"]}}
    frame = pandas.read_csv(EXAMPLES / "matches.csv")
    from_file = equilibrist.load(EXAMPLES / "matches.csv", **options).utilities().to_pandas()
    from_frame = equilibrist.load(frame[:1000], **options).append(frame[1000:], seats=options["seats"])
    assert from_frame.definition["observed"]["observations"] == len(frame)
    pandas.testing.assert_series_equal(from_frame.utilities().to_pandas()["samples"], from_file["samples"])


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


def fields_of(api, schema):
    """The names of an object's fields, or of all those of a union."""
    if "$ref" in schema:
        return fields_of(api, api["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
    parts = [part for key in ("oneOf", "anyOf", "allOf") for part in schema.get(key, [])]
    return set(schema.get("properties", {})).union(*(fields_of(api, part) for part in parts))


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
    assert fields_of(api, body_of(api, "/v1/jobs/{id}/regret")) == queries.REGRET_BODY


def test_each_field_of_the_api_has_its_place(api):
    job = body_of(api, "/v1/jobs")
    assert fields_of(api, body_of(api, "/v1/games")) - {"extends"} == fields.GAME_FIELDS
    assert fields_of(api, job["properties"]["goal"]) - {"type", "metrics"} == fields.GOAL_FIELDS
    assert fields_of(api, job) & (fields.GAME_FIELDS | fields.GOAL_FIELDS | fields.SIMULATOR_FIELDS) == {"name"}
