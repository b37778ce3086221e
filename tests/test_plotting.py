import numpy as np
import pytest
from matplotlib.figure import Figure

from sklnc import plotting
from sklnc.evaluation import evaluate


@pytest.mark.parametrize(
    ("plot", "metric"), [(plotting.plot_roc, "auc"), (plotting.plot_precision_recall, "aupr")]
)
def test_the_area_under_a_curve_is_the_figure_in_the_table(demo, plot, metric):
    result = evaluate("ping", demo)
    x, y = plot(result, ax=Figure().add_subplot()).lines[0].get_data()
    assert np.trapezoid(y, x) == pytest.approx(result.summary()[metric].iloc[0], abs=0.01)


@pytest.mark.parametrize("plot", ["plot_roc", "plot_precision_recall", "plot_recall_at_k"])
def test_a_legend_lies_in_the_figure_and_clear_of_the_curves_and_labels(small, plot):
    figure = Figure((4, 3.5), layout="constrained")
    ax = getattr(plotting, plot)(evaluate("ping", small), ax=figure.add_subplot())
    figure.draw_without_rendering()
    legend = ax.get_legend().get_window_extent()
    assert 0 <= legend.y0 < legend.y1 <= ax.xaxis.label.get_window_extent().y0
