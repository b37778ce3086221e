"""The figures of an evaluation's page."""

import io
import warnings

import matplotlib
from matplotlib.figure import Figure

from sklnc import plotting
from sklnc.evaluation import Evaluation
from sklnc.report._html import as_image

# At this width, in inches, a figure's labels can be read on a phone.
_WIDTH = 4.0
_FIGURES = {
    "ROC curves": plotting.plot_roc,
    "Precision against recall": plotting.plot_precision_recall,
    "Recall in each disease's top k": plotting.plot_recall_at_k,
    "AUC in each fold": plotting.plot_fold_spread,
}


def draw_split(evaluation: Evaluation, cv: str) -> dict[str, str]:
    """Return the image of each figure of one split, by its title."""
    height = 2.7 + 0.2 * len(evaluation.outcomes)  # a legend has a line for each model
    images = {}
    with (
        matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "sklnc"}),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "Glyph")  # the browser draws the text, with its own fonts
        for title, plot in _FIGURES.items():
            figure, svg = Figure((_WIDTH, height), layout="constrained"), io.BytesIO()
            plot(evaluation, cv, ax=figure.add_subplot())
            figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
            images[title] = as_image(svg.getvalue())
    return images
