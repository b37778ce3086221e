"""Time every public part and command, on a small input and on one with ten times the links."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from _common import OUT, publish, run_measured, seconds
from sklearn.linear_model import LogisticRegression
from sklearn.utils import get_tags

from sklnc import estimators, model_selection, transformers
from sklnc.datasets import Dataset, make_dataset, read_dataset
from sklnc.evaluation import backtest
from sklnc.ranking import rank_candidates

# Ten times the pairs and the links.
SIZES = {"small": (120, 80, 500), "large": (400, 240, 5_000)}
Jobs = Iterator[tuple[str, Callable[[], Any]]]


def parts(data: Dataset) -> Jobs:
    X, y = data.pairs()
    sample, labels = data.pairs(negatives=1)
    features = transformers.NodeAttributeEmbedder(side_info=data.side_info).fit_transform(
        sample, labels
    )
    special = {
        "PairClassifier": {
            "features": transformers.SVDFeatures(),
            "classifier": LogisticRegression(),
        },
        "AttentionFusionClassifier": {"n_views": 2},
    }
    for module in (transformers, estimators):
        for name in module.__all__:
            model = getattr(module, name)(**special.get(name, {}))
            offered = {"side_info": data.side_info, "random_state": 0}
            model.set_params(
                **{key: value for key, value in offered.items() if key in model.get_params()}
            )
            on_pairs = get_tags(model).input_tags.string
            if module is transformers:
                yield (
                    f"{name}.fit_transform",
                    partial(model.fit_transform, sample if on_pairs else features, labels),
                )
            else:
                rows = (X, y) if on_pairs else (features, labels)
                yield (
                    f"{name}: fit, predict",
                    lambda m=model, rows=rows: m.fit(*rows).predict_proba(rows[0]),
                )
    special = {
        "HierarchyKFold": {"side_info": data.side_info},
        "TemporalSplit": {"evidence": data.evidence, "years": 2017},
    }
    for name in model_selection.__all__:
        part = getattr(model_selection, name)(random_state=0, **special.get(name, {}))
        yield (
            name,
            lambda p=part: list(p.split(X, y)) if hasattr(p, "split") else p.fit_resample(X, y),
        )
    fitted = estimators.GraphBoostClassifier(side_info=data.side_info, random_state=0).fit(X, y)
    yield "rank_candidates, every disease", partial(rank_candidates, fitted, data)
    yield "backtest", partial(backtest, "graphboost", data, 2017)


def readers(data: Dataset, folder: Path) -> Jobs:
    side_info, links = data.side_info, folder / "links.csv"
    data.evidence.to_csv(links, index=False)
    data.evidence.to_excel(folder / "links.xlsx", index=False)
    pd.crosstab(data.associations["lncrna"], data.associations["disease"]).to_csv(
        folder / "matrix.csv"
    )
    for name in ("links.csv", "links.xlsx", "matrix.csv"):
        yield f"read_dataset: {name}", partial(read_dataset, folder / name)
    similarity = (
        transformers.SemanticSimilarity(side_info=side_info).fit(data.associations).similarity_
    )
    edges, genes = side_info.disease_hierarchy.to_numpy(), data.lncrnas
    texts = {
        "disease_hierarchy": "".join(
            f"[Term]\nid: {c}\nname: {c}\nis_a: {p}\n\n[Term]\nid: {p}\nname: {p}\n\n"
            for c, p in edges
        ),
        "disease_similarity": similarity.to_csv(),
        "lncrna_sequences": "".join(
            f">{n}\n{s}\n" for n, s in side_info.lncrna_sequences.to_numpy()
        ),
        "lncrna_mirna": side_info.lncrna_mirna.to_csv(index=False),
        "gene_aliases": pd.DataFrame({"symbol": genes, "alias_symbol": genes + "B"}).to_csv(
            index=False
        ),
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
        yield f"read_dataset: {name}", partial(read_dataset, links, **{name: folder / name})


def commands(folder: Path) -> Jobs:
    for command in ("rank", "evaluate", "audit"):
        # A new folder, so that no finished fold is reused.
        out = folder / f"{command}-{pd.Timestamp.now().value}"
        yield (
            f"sklnc {command}",
            partial(
                run_measured,
                "-m",
                "sklnc",
                command,
                "--associations",
                folder / "links.csv",
                "--out",
                out,
            ),
        )


estimators.VADLPClassifier(holdouts=None).fit(*make_dataset(20, 10).pairs())  # loads torch
times = {}
for size, shape in SIZES.items():
    data, random, folder = (
        make_dataset(*shape, random_state=11),
        np.random.default_rng(0),
        OUT / size,
    )
    sequences = {name: "".join(random.choice(list("ACGT"), 2_000)) for name in data.lncrnas}
    data = Dataset(
        data.associations, data.side_info.replace(lncrna_sequences=sequences), data.evidence
    )
    folder.mkdir(parents=True, exist_ok=True)
    times[f"{size} s"] = {
        name: seconds(job)
        for name, job in (*parts(data), *readers(data, folder), *commands(folder))
    }
table = pd.DataFrame(times).rename_axis("job").reset_index()
publish("timings", table.assign(ratio=(table["large s"] / table["small s"]).map("{:.1f}".format)))
