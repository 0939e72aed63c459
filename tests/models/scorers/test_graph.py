"""Writing and running graphs. `make test-oldest` runs this on an old processor too."""

import numpy as np
import pytest
from fixing import fixed

from wordfit.models.scorers.graph import GraphBuilder, open_session, save_graph


def test_a_layer_is_saved_and_runs_whatever_the_current_folder_holds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("weights", "graph.weights", "model"):
        (tmp_path / name).mkdir()
    # Values at the ends of the range would overflow a processor's 16-bit sums.
    weight = np.random.default_rng(0).choice(np.float32([-1, 1]), (32, 64))
    rows, bias = weight[:4], np.arange(32, dtype=np.float32)
    graph, path = GraphBuilder(), tmp_path / "model" / "graph.onnx"
    save_graph(graph.model({"rows": np.float32}, graph.linear("rows", weight, bias)), path)
    (result,) = open_session(path).run(None, {"rows": rows})
    np.testing.assert_allclose(result - bias, rows @ weight.T, rtol=0.01, atol=1e-3)


@pytest.mark.parametrize(
    ("language", "text", "better"),
    [
        ("en", "I did a mistake in the report.", "I made a mistake in the report."),
        ("en", "We want to purchase a car.", "We want to buy a car."),
        ("es", "Su abuelo falleció en el hospital.", "Su abuelo murió en el hospital."),
        ("nl", "Zij deden veel fouten.", "Zij maakten veel fouten."),
    ],
)
def test_each_language_s_graphs_run(language, text, better):
    assert fixed(text, language=language) == better
