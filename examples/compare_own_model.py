"""Set your own model against GraphBoost, and write a table and a figure for a paper."""

from pathlib import Path

from matplotlib.figure import Figure
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from sklnc.datasets import make_dataset
from sklnc.estimators import PairClassifier
from sklnc.evaluation import compare, evaluate
from sklnc.plotting import plot_precision_recall
from sklnc.report import to_latex, to_markdown
from sklnc.transformers import GraphScores

data = make_dataset()
mine = PairClassifier(
    GraphScores(side_info=data.side_info), make_pipeline(StandardScaler(), LogisticRegression())
)
result = evaluate({"mine": mine, "graphboost": "graphboost"}, data, cv="pair")
print(to_markdown(compare(result)[["model", "gain", "gain_ci", "p_holm"]]))

Path("summary.tex").write_text(to_latex(result.summary()))
figure = Figure(layout="constrained")
plot_precision_recall(result, ax=figure.add_subplot())
figure.savefig("precision_recall.pdf")
