"""Scores from the genome's tables: how like the confirmed genes, and pairs, a candidate is.

Two small regressions are fitted to the links of each graph, masked or not. One sets the linked
genes against all genes, and one each link against other genes for the same disease.
"""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from sklnc._side_tables import GENOME_TABLES
from sklnc._utils import Array
from sklnc.graph import Graph, is_lncrna
from sklnc.graph.linalg import cells_at, dense, product_at, reciprocal, scale
from sklnc.transformers._genome import (
    expression_features,
    expression_shapes,
    family_of,
    fold_changes_of,
    loci_of,
    locus_features,
)
from sklnc.transformers._scores._context import Context, Scores
from sklnc.transformers._scores._factors import Factor
from sklnc.transformers._scores._neighbours import standard_profiles

#: Whether a table of the genome has the lncRNA; its log-odds of being confirmed for any disease;
#: and what this disease adds to those.
MEASURED, GENE_PRIOR, PAIR_PRIOR = "lncrna_measured", "gene_prior", "pair_prior"

Describe = Callable[[Array, Array], list[tuple[Factor, Array]]]

_YEARLY_DECAY = 0.5
_GENE_PENALTY, _PAIR_PENALTY = 200, 1
_MAX_LINKS, _RIVALS = 4_000, 15
_BENT = [
    "expression_mean",
    "expression_highest",
    "expression_second",
    "expression_top_tenth",
    "expression_spread",
    "expression_lowest",
    "id_number",
]
_BENDS = 0.5, 0.8, 0.95
_MAX_FAMILY = 50


def genome_scores(context: Context, rows: Array, cols: Array) -> Scores:
    """Score pairs by the biology of their lncRNAs, which an unstudied one has too."""
    graph = context.graph
    if not any(map(graph.side_info.has, GENOME_TABLES)):
        return
    genes, describe, (slope, *weights) = context.keep("priors", lambda: _priors(graph))
    yield MEASURED, _measured(graph)[rows]
    yield GENE_PRIOR, genes[rows] * slope
    terms = (w * column for w, (_, column) in zip(weights, describe(rows, cols), strict=True))
    yield PAIR_PRIOR, sum(terms, np.zeros(rows.shape))


def genome_terms(context: Context, rows: Array, cols: Array) -> Iterator[tuple[str, Factor, Array]]:
    """Yield the terms that the two priors are sums of, each with its prior and its factor."""
    graph = context.graph
    if not any(map(graph.side_info.has, GENOME_TABLES)):
        return
    _, describe, (slope, *weights) = context.keep("priors", lambda: _priors(graph))
    for weight, (factor, column) in zip(weights, describe(rows, cols), strict=True):
        yield PAIR_PRIOR, factor, weight * column
    if (linked := _linked(graph)).any():
        features, factors, coefficients = _gene_model(graph, linked)
        terms = features[rows] * coefficients * slope * _measured(graph)[rows, None]
        yield from ((GENE_PRIOR, *term) for term in zip(factors, terms.T, strict=True))


def _priors(graph: Graph) -> tuple[Array, Describe, Array]:
    genes, describe = _gene_prior(graph), _pair_features(graph)
    return genes, describe, _pair_weights(graph, genes, describe)


def _measured(graph: Graph) -> Array:
    """Mark the lncRNAs of the annotation or, without one, those that were measured."""

    def build() -> Array:
        if graph.side_info.has("genes"):
            return is_lncrna(loci_of(graph)["biotype"].fillna("none")).to_numpy()
        expressed = expression_features(graph)["expression_known"].to_numpy() > 0
        return expressed | fold_changes_of(graph).own.any(axis=1)

    return graph.once("measured", build)


def _background(graph: Graph) -> Array:
    return np.flatnonzero(_measured(graph)[: graph.lncrnas.n_fitted])


def _linked(graph: Graph) -> Array:
    return (graph.degrees("lncrna") > 0) & _measured(graph)


def _gene_features(graph: Graph) -> tuple[Array, list[Factor]]:
    tables = locus_features(graph), expression_features(graph), fold_changes_of(graph).gene_features
    table = pd.concat([t.reset_index(drop=True) for t in tables], axis=1)
    table = table.drop(columns=["locus_known", "expression_known"])
    # Expression counts for little until it is high enough to be measured at the bench.
    bent = table.filter(_BENT)
    columns = [
        table,
        *((bent - bent.iloc[_background(graph)].quantile(q)).clip(lower=0) for q in _BENDS),
    ]
    kinds = zip(tables, (Factor.LOCUS, Factor.EXPRESSION, Factor.CHANGES), strict=True)
    factor = {name: Factor.NAME if name.startswith("name_") else f for t, f in kinds for name in t}
    factors = [factor[name] for own in columns for name in own]
    if graph.side_info.has("lncrna_features"):
        columns.append(standard_profiles(graph, "lncrna_features"))
        factors += [Factor.SUPPLIED] * columns[-1].shape[1]
    return _standard(np.hstack(columns), _background(graph)), factors


def _standard(values: Array, among: Array) -> Array:
    mean, spread = values[among].mean(axis=0), values[among].std(axis=0)
    return ((values - mean) * reciprocal(spread * (spread > 1e-5))).astype(np.float32)


def _gene_prior(graph: Graph) -> Array:
    """Return each gene's log-odds of being linked, of late, against the typical gene's."""
    if not (linked := _linked(graph)).any():
        return np.zeros(len(linked))
    features, _, coefficients = _gene_model(graph, linked)
    prior = features @ coefficients
    return np.where(_measured(graph), prior, np.median(prior[linked]))


def _gene_model(graph: Graph, linked: Array) -> tuple[Array, list[Factor], Array]:
    """Return the genes' features, the factor of each, and its weight."""
    background = _background(graph)
    features, factors = graph.once("gene features", lambda: _gene_features(graph))
    if graph.side_info.has("genes"):
        features = np.hstack([features, _standard(_linked_kin(graph, linked)[:, None], background)])
        factors = [*factors, Factor.NAME]
    recent = (
        graph.links
        if graph.evidence is None
        else graph.evidence.weights(graph.links.shape, _YEARLY_DECAY)
    )
    # The root keeps a few famous genes from being all that is learnt.
    weights = np.cbrt(recent.sum(axis=1)[linked])
    coefficients = _regress(
        features[linked], features[background], weights / weights.mean(), 1, _GENE_PENALTY
    )
    return features, factors, coefficients


def _linked_kin(graph: Graph, linked: Array) -> Array:
    """Return the share of linked genes among the others of a small family, such as HOX or SNHG."""
    family = graph.once("gene families", lambda: family_of(loci_of(graph)["symbol"]).factorize()[0])
    counted = np.arange(len(linked)) < graph.lncrnas.n_fitted
    others = np.bincount(family, counted)[family] - counted
    return (np.bincount(family, linked)[family] - linked) / (others + 2) * (others <= _MAX_FAMILY)


def _pair_features(graph: Graph) -> Describe:
    changes, coexpression = fold_changes_of(graph), _coexpression(graph)
    named = 1 - np.asarray(locus_features(graph).get("name_unnamed", np.zeros(len(graph.lncrnas))))

    def describe(rows: Array, cols: Array) -> list[tuple[Factor, Array]]:
        columns = changes.pair_features(rows, cols)
        return [
            *(
                (Factor.NEIGHBOUR if "neighbour" in n else Factor.CHANGE, c)
                for n, c in columns.items()
            ),
            (Factor.CHANGE, columns["up"] * named[rows]),
            (Factor.COEXPRESSION, coexpression(rows, cols)),
        ]

    return describe


def _coexpression(graph: Graph) -> Callable[[Array, Array], Array]:
    """Measure how much more a gene is expressed like a disease's other genes than like any's."""
    if not graph.side_info.has("expression"):
        return lambda rows, cols: np.zeros(rows.shape)
    shapes = expression_shapes(graph)
    shapes = graph.once(
        "unit shapes", lambda: shapes / (np.linalg.norm(shapes, axis=1, keepdims=True) + 1)
    )
    links = scale(
        graph.links, rows=reciprocal(np.sqrt(graph.degrees("lncrna"))) * shapes.any(axis=1)
    )
    kin = graph.ancestors()
    links = sparse.csr_array(links + links @ (kin + kin.T) / 4)
    sizes, sums = links.sum(axis=0), dense(links.T @ shapes)
    centres = (sums - sizes[:, None] * sums.sum(axis=0) / max(sizes.sum(), 1)) * (5 / (sizes + 5))[
        :, None
    ]
    own = (shapes**2).sum(axis=1)

    def measure(rows: Array, cols: Array) -> Array:
        itself = cells_at(links, rows, cols) * own[rows] * 5 / (sizes[cols] + 5)
        return product_at(shapes, centres.T.astype(np.float32), rows, cols) - itself

    return measure


def _pair_weights(graph: Graph, genes: Array, describe: Describe) -> Array:
    """Weigh the gene's prior, and then each feature of a pair."""
    links, random = graph.links.tocoo(), np.random.default_rng(0)
    kept = random.permutation(np.flatnonzero(_measured(graph)[links.row]))[:_MAX_LINKS]
    rows, cols = links.row[kept], links.col[kept]
    if not len(rows):
        return np.zeros(1 + len(describe(np.zeros(1, dtype=int), np.zeros(1, dtype=int))))
    rivals = random.choice(_background(graph), len(rows) * _RIVALS), np.repeat(cols, _RIVALS)
    ones, zeros = (
        np.column_stack([genes[r], *(column for _, column in describe(r, c))])
        for r, c in ((rows, cols), rivals)
    )
    weights = graph.degrees("lncrna")[rows] ** -0.5
    return _regress(ones, zeros, weights, np.repeat(weights, _RIVALS), _PAIR_PENALTY)


def _regress(
    ones: Array, zeros: Array, their_weights: Array, other_weights: Array | int, penalty: float
) -> Array:
    labels = np.arange(len(ones) + len(zeros)) < len(ones)
    weights = np.r_[their_weights, np.broadcast_to(other_weights, len(zeros))]
    model = LogisticRegression(C=1 / penalty, solver="newton-cholesky", tol=1e-3)
    return model.fit(np.vstack([ones, zeros], dtype=float), labels, weights).coef_[0]
