"""How close the semantic similarities come to the published matrices."""

import numpy as np
import pandas as pd
from _common import beside_data, publish, read_tidy

from sklnc.transformers import SemanticSimilarity

MESH = {
    "Wang, decay 0.5": SemanticSimilarity(),
    "IDSSIM, the given hierarchy": SemanticSimilarity("idssim"),
    "IDSSIM, census of all MeSH": SemanticSimilarity("idssim", census=(3852, 29579)),
}
BUILDERS = {
    "fu2018": {"Wang, decay 0.8": SemanticSimilarity(decay=0.8)},
    "lncrnadisease2017": MESH,
    "mndr2": MESH,
}

rows = []
for name, builders in BUILDERS.items():
    data = read_tidy(name)
    published = pd.read_csv(beside_data("tidy", name, "disease_similarity.csv"), index_col=0)
    for label, builder in builders.items():
        ours = builder.set_params(side_info=data.side_info).fit(data.associations).similarity_
        pairs = np.triu_indices(len(ours), 1)
        one, other = ours.to_numpy()[pairs], published.loc[ours.index, ours.index].to_numpy()[pairs]
        errors = np.abs(one - other)
        rows.append(
            (name, label, np.corrcoef(one, other)[0, 1], float(errors.mean()), float(errors.max()))
        )
publish(
    "similarities",
    pd.DataFrame(rows, columns=["data", "builder", "correlation", "mean error", "largest error"]),
)
