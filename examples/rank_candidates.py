"""Rank new lncRNAs for one disease, on synthetic data."""

from sklnc.datasets import make_dataset
from sklnc.estimators import GraphBoostClassifier
from sklnc.ranking import rank_candidates

data = make_dataset()
model = GraphBoostClassifier(side_info=data.side_info, evidence=data.evidence, random_state=0)
model.fit(*data.pairs())
print(rank_candidates(model, data, disease="synthetic blorquim 1", top=10).iloc[:, :5])
