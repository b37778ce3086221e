"""The genome, gene lists, explanations and the authors' tools, on data of two sizes."""

import shutil
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from _common import OUT, publish, run_measured, seconds

from sklnc import evaluation, metrics, ranking, report, shortlist, transformers
from sklnc._vocabulary.mondo import mondo
from sklnc.datasets import Dataset, make_dataset, read_dataset, read_gene_list

FOLDER = OUT / "features"
DISEASE = "synthetic blorquim 1"
GENOME = "genes", "expression", "differential_expression"


def jobs(scale: int) -> dict[str, Callable[[], Any]]:
    data = make_dataset(300 * scale, 60, 1_500 * scale, n_unstudied=1_200 * scale, random_state=23)
    data.evidence.to_csv(links := FOLDER / "links.csv", index=False)
    files = {name: FOLDER / f"{name}.csv" for name in GENOME}
    for name, file in files.items():
        getattr(data.side_info, name).to_csv(file, index=name == "expression")
    random = np.random.default_rng(0)
    changes = {"log2FoldChange": random.normal(size=len(data.lncrnas))}
    table = pd.DataFrame(changes, data.lncrnas.rename("gene"))
    table.assign(padj=random.random(len(table)) ** 4).to_csv(among := FOLDER / "deseq2.csv")

    genes = read_gene_list(among, data, disease=DISEASE)
    X, y = genes.data.pairs()
    model = evaluation.make_model("graphboost", genes.data).fit(X, y)
    lists = shortlist(genes.data, top=5 * scale)
    gene, scores, sample = genes.candidates.index[0], random.random(len(y)), data.pairs(5)
    linked = Dataset(data.associations)
    python = {
        "read_dataset, with the genome's tables": partial(read_dataset, links, **files),
        "read_gene_list": partial(read_gene_list, among, data, disease=DISEASE),
        "Dataset.from_matrix": partial(Dataset.from_matrix, data.graph.links),
        **{
            name: partial(
                getattr(transformers, name)(side_info=data.side_info).fit_transform, *sample
            )
            for name in ("LocusFeatures", "ExpressionFeatures", "FoldChangeFeatures")
        },
        "GraphBoost: fit": lambda: evaluation.make_model("graphboost", data).fit(*data.pairs()),
        "rank_candidates, every disease": partial(ranking.rank_candidates, model, genes.data),
        "rank_among": partial(ranking.rank_among, model, genes),
        "explain_score": partial(
            ranking.explain_score, model, genes.data, disease=DISEASE, lncrna=gene
        ),
        "check_lists, unstudied": partial(
            evaluation.check_lists, "graphboost", data, unstudied=True
        ),
        "shortlist, among": partial(shortlist, data, DISEASE, among=among),
        "rank_page": partial(report.rank_page, lists),
        "rank_workbook": partial(report.rank_workbook, lists),
        "score_matrix": partial(ranking.score_matrix, model, genes.data),
        "ndcg": partial(metrics.ndcg, y, scores, X),
        "evaluate ping, tune=3": partial(evaluation.evaluate, "ping", linked, tune=3),
        "leave_one_link_out ping, grouped": partial(
            evaluation.leave_one_link_out, "ping", linked, grouped=True
        ),
    }

    def command(*words: Any, warm: bool = False) -> None:
        shutil.rmtree(FOLDER / "out", ignore_errors=True)
        line = *words, "--associations", links, "--out", FOLDER / "out"
        run_measured("-m", "sklnc", *line, warm=warm)

    tables = [
        word for name, file in files.items() for word in (f"--{name.replace('_', '-')}", file)
    ]
    question = *tables, "--disease", DISEASE, "--among", among
    return python | {
        "sklnc rank --among": partial(command, "rank", *question),
        "sklnc explain, after that": partial(
            command, "explain", *question, "--lncrna", gene, warm=True
        ),
        "sklnc score": partial(command, "score", *tables),
        "sklnc evaluate --model ping --tune 3": partial(
            command, "evaluate", "--model", "ping", "--tune", 3
        ),
        "sklnc loo --model ping --grouped": partial(command, "loo", "--model", "ping", "--grouped"),
    }


FOLDER.mkdir(parents=True, exist_ok=True)
mondo()
small, large = (pd.Series({n: seconds(job) for n, job in jobs(scale).items()}) for scale in (1, 10))
table = pd.DataFrame(
    {"small s": small, "large s": large, "ratio": (large / small).map("{:.1f}".format)}
)
publish("features", table.rename_axis("job").reset_index())
