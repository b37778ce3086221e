"""Tune LDA-VGHB, written out as a Pipeline, for new diseases."""

from imblearn.pipeline import Pipeline
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import FeatureUnion

from sklnc.datasets import fetch_mndr
from sklnc.estimators import NewtonBoostingClassifier
from sklnc.model_selection import DiseaseKFold, NegativeSampler
from sklnc.ranking import rank_candidates
from sklnc.transformers import SVDFeatures, VGAEFeatures

data = fetch_mndr()
X, y = data.pairs()
features = [
    ("svd", SVDFeatures()),
    ("vgae", VGAEFeatures(side_info=data.side_info, random_state=0)),
]
model = Pipeline(
    [
        ("balance", NegativeSampler(random_state=0)),
        ("features", FeatureUnion(features)),
        ("classifier", NewtonBoostingClassifier(random_state=0)),
    ]
)
grid = {"features__svd__n_components": [16, 32]}
search = GridSearchCV(model, grid, cv=DiseaseKFold(5, random_state=0), scoring="roc_auc").fit(X, y)
print(search.best_params_)
print(rank_candidates(search, data, disease="Lung Neoplasms", top=20).iloc[:, :5])
