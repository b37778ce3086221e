"""Give GraphBoost sentence embeddings of the diseases' names, and test them on new diseases.

Needs `pip install sentence-transformers`, which downloads the model on first use.
"""

import pandas as pd
from sentence_transformers import SentenceTransformer

from sklnc.datasets import fetch_lncrnadisease, fetch_mndr
from sklnc.estimators import GraphBoostClassifier
from sklnc.evaluation import compare, evaluate
from sklnc.report import to_markdown

encoder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
for name, data in {"lncrnadisease": fetch_lncrnadisease(), "mndr": fetch_mndr()}.items():
    embeddings = pd.DataFrame(encoder.encode(list(data.diseases)), index=data.diseases)
    side_info = data.side_info.replace(disease_features=embeddings)
    models = {"with": GraphBoostClassifier(side_info=side_info), "without": "graphboost"}
    result = evaluate(models, data, cv="disease", n_repeats=3)
    print(f"\n{name}")
    print(to_markdown(result.summary()[["model", "auc", "aupr", "disease_auc"]]))
    print(to_markdown(compare(result)[["model", "gain", "gain_ci", "p"]]))
