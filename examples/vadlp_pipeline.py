"""Write VADLP out as a Pipeline, and let a grid search choose attention or a random forest."""

from imblearn.pipeline import Pipeline
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import FeatureUnion, make_pipeline

from sklnc.datasets import make_dataset
from sklnc.estimators import AttentionFusionClassifier
from sklnc.metrics import per_disease_auc_scorer
from sklnc.model_selection import LinkKFold, NegativeSampler
from sklnc.transformers import (
    ConvAutoencoder,
    NodeAttributeEmbedder,
    RandomWalkTopology,
    VariationalAutoencoder,
)

data = make_dataset()
topology = RandomWalkTopology(side_info=data.side_info)
attributes = NodeAttributeEmbedder(side_info=data.side_info)
views = [
    ("topology", make_pipeline(topology, ConvAutoencoder(random_state=0))),
    ("attributes", make_pipeline(attributes, ConvAutoencoder(random_state=0))),
    ("distribution", make_pipeline(attributes, VariationalAutoencoder(random_state=0))),
]
attention = AttentionFusionClassifier(n_views=3, random_state=0)
model = Pipeline(
    [
        ("balance", NegativeSampler(random_state=0)),
        ("views", FeatureUnion(views)),
        ("classifier", attention),
    ]
)
grid = {"classifier": [attention, RandomForestClassifier(random_state=0)]}
search = GridSearchCV(
    model, grid, cv=LinkKFold(2, random_state=0), scoring=per_disease_auc_scorer, refit=False
)
search.fit(*data.pairs())
for step, auc in zip(grid["classifier"], search.cv_results_["mean_test_score"], strict=True):
    print(f"{type(step).__name__}: per-disease AUC {auc:.3f} on synthetic data")
