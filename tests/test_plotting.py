import numpy as np
import pytest
from matplotlib.figure import Figure

from sklnc import plotting
from sklnc.estimators import DegreeBaseline
from sklnc.evaluation import evaluate
from sklnc.ranking import rank_candidates


@pytest.mark.parametrize(
    ("plot", "metric"), [(plotting.plot_roc, "auc"), (plotting.plot_precision_recall, "aupr")]
)
def test_the_area_under_a_curve_is_the_figure_in_the_table(demo, plot, metric):
    result = evaluate("ping", demo)
    x, y = plot(result, ax=Figure().add_subplot()).lines[0].get_data()
    assert np.trapezoid(y, x) == pytest.approx(result.summary()[metric].iloc[0], abs=0.01)


def test_the_network_labels_the_query_and_each_candidate(small):
    table = rank_candidates(
        DegreeBaseline().fit(*small.pairs()), small, lncrna=small.lncrnas[:2], top=4
    )
    ax = plotting.plot_candidate_network(table[:4], small, ax=Figure().add_subplot())
    texts = [" ".join(text.get_text().split()) for text in ax.texts]
    assert {
        small.lncrnas[0],
        *(f"{i + 1}. {name}" for i, name in enumerate(table["disease"][:4])),
    } <= set(texts)
    with pytest.raises(ValueError, match="exactly one"):
        plotting.plot_candidate_network(table, small)


@pytest.mark.parametrize("plot", ["plot_roc", "plot_precision_recall", "plot_recall_at_k"])
def test_a_legend_lies_in_the_figure_and_clear_of_the_curves_and_labels(small, plot):
    figure = Figure((4, 3.5), layout="constrained")
    ax = getattr(plotting, plot)(evaluate("ping", small), ax=figure.add_subplot())
    figure.draw_without_rendering()
    legend = ax.get_legend().get_window_extent()
    assert 0 <= legend.y0 < legend.y1 <= ax.xaxis.label.get_window_extent().y0
