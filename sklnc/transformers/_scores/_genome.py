"""Scores from the genome's tables: how like the confirmed genes, and pairs, a candidate is.

Two small regressions are fitted to the links of each graph, masked or not. One sets the linked
genes against all genes, and one each link against other genes for the same disease.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from sklnc import genome
from sklnc._utils import Array
from sklnc.graph import Graph, is_lncrna
from sklnc.graph.linalg import reciprocal
from sklnc.transformers._scores._context import Context, Scores
from sklnc.transformers._scores._neighbours import standard_profiles
from sklnc.transformers.factors import Factor

#: Whether a table of the genome has the lncRNA; its log-odds of being confirmed for any disease;
#: and what this disease adds to those.
MEASURED, GENE_PRIOR, PAIR_PRIOR = "lncrna_measured", "gene_prior", "pair_prior"

# The weight that a report keeps with each year of age. The genes found lately are most like those
# that are still to be found.
_YEARLY_DECAY = 0.5
# Ridge penalties. The genes have some seventy features and a thousand links; the pairs have ten.
_GENE_PENALTY, _PAIR_PENALTY = 200, 1
# The pairs' regression needs no more links than this, each set against so many random genes.
_MAX_LINKS, _GENES_PER_LINK = 4_000, 15
# A nonlinear feature also enters as its excess over each of these quantiles of all genes.
_THRESHOLD_QUANTILES = 0.5, 0.8, 0.95
# A larger "family" is only a way of naming, such as LINC or RP11.
_MAX_FAMILY_SIZE = 50


def genome_scores(context: Context, rows: Array, cols: Array) -> Scores:
    """Score pairs by the biology of their lncRNAs, which an unstudied one has too."""
    if genome.tables_of(context.graph.side_info):
        priors = context.keep("priors", lambda: _Priors(context.graph))
        yield MEASURED, priors.measured[rows]
        yield GENE_PRIOR, priors.log_odds[rows] * priors.gene_weight
        terms = (values for _, values in priors.pair_terms(rows, cols))
        yield PAIR_PRIOR, sum(terms, np.zeros(rows.shape))


def genome_terms(context: Context, rows: Array, cols: Array) -> Iterator[tuple[str, str, Array]]:
    """Yield the terms that the two priors are sums of, each with its prior and its factor."""
    if genome.tables_of(context.graph.side_info):
        priors = context.keep("priors", lambda: _Priors(context.graph))
        yield from ((PAIR_PRIOR, *term) for term in priors.pair_terms(rows, cols))
        yield from ((GENE_PRIOR, *term) for term in priors.gene_terms(rows))


class _Priors:
    """The two regressions, fitted to the links of one graph.

    Attributes
    ----------
    log_odds : ndarray
        Each gene's log-odds of being linked, of late, against the typical gene's.
    gene_weight, pair_weights
        What `log_odds` and each feature of a pair weigh in telling a link from another gene.
    """

    def __init__(self, graph: Graph) -> None:
        self.graph, self.measured = graph, _measured(graph)
        self.linked = (graph.degrees("lncrna") > 0) & self.measured
        self.background = _background(graph)
        tables = genome.tables_of(graph.side_info)
        self.describers = [table.pair_terms(graph) for table in tables if table.pair_terms]
        self.log_odds, self.gene_weight = np.zeros(len(self.linked)), 0.0
        if self.linked.any():
            self._fit_genes()
            self._fit_pairs()

    def gene_terms(self, rows: Array) -> Iterator[tuple[str, Array]]:
        """Yield the factor of each of the genes' features, with its share of their prior."""
        if self.linked.any():
            features, factors = self._gene_features()
            weights = self.coefficients * self.gene_weight * self.measured[rows, None]
            yield from zip(factors, (features[rows] * weights).T, strict=True)

    def pair_terms(self, rows: Array, cols: Array) -> Iterator[tuple[str, Array]]:
        """Yield the factor of each of the pairs' features, with its share of their prior."""
        if self.linked.any():
            features = self._pair_features(rows, cols)
            for (factor, values), weight in zip(features, self.pair_weights, strict=True):
                yield factor, weight * values

    def _fit_genes(self) -> None:
        graph, (features, _) = self.graph, self._gene_features()
        recent = graph.links
        if graph.evidence is not None:
            recent = graph.evidence.weights(graph.links.shape, _YEARLY_DECAY)
        # The root keeps a few famous genes from being all that is learnt.
        weights = np.cbrt(recent.sum(axis=1)[self.linked])
        examples = features[self.linked], features[self.background]
        self.coefficients = _regress(*examples, weights / weights.mean(), 1, _GENE_PENALTY)
        log_odds = features @ self.coefficients
        self.log_odds = np.where(self.measured, log_odds, np.median(log_odds[self.linked]))

    def _fit_pairs(self) -> None:
        def describe(rows: Array, cols: Array) -> Array:
            features = (values for _, values in self._pair_features(rows, cols))
            return np.column_stack([self.log_odds[rows], *features])

        links, random = self.graph.links.tocoo(), np.random.default_rng(0)
        kept = random.permutation(np.flatnonzero(self.measured[links.row]))[:_MAX_LINKS]
        rows, cols = links.row[kept], links.col[kept]
        others = random.choice(self.background, len(rows) * _GENES_PER_LINK)
        examples = describe(rows, cols), describe(others, np.repeat(cols, _GENES_PER_LINK))
        weights = self.graph.degrees("lncrna")[rows] ** -0.5
        self.gene_weight, *self.pair_weights = _regress(
            *examples, weights, np.repeat(weights, _GENES_PER_LINK), _PAIR_PENALTY
        )

    def _gene_features(self) -> tuple[Array, list[str]]:
        """Return the genes' standardised features, and the factor of each."""
        graph, background = self.graph, self.background
        features, factors = _from_tables(graph)
        if not graph.side_info.has("genes"):
            return features, factors
        shares = _standardise(_linked_in_family(graph, self.linked)[:, None], background)
        return np.hstack([features, shares]), [*factors, genome.NAME_FACTOR]

    def _pair_features(self, rows: Array, cols: Array) -> list[tuple[str, Array]]:
        return [term for describe in self.describers for term in describe(rows, cols)]


@genome.built_once
def _measured(graph: Graph) -> Array:
    """Mark the lncRNAs of the annotation or, without one, those that were measured."""
    if graph.side_info.has("genes"):
        return is_lncrna(genome.loci_of(graph)["biotype"].fillna("none")).to_numpy()
    is_expressed = genome.expression_features(graph)["expression_known"] > 0
    is_called = genome.fold_changes_of(graph).gene_features["ever"] > 0
    return is_expressed.to_numpy() | is_called.to_numpy()


def _background(graph: Graph) -> Array:
    """Index the genes that the linked ones are set against."""
    return np.flatnonzero(_measured(graph)[: graph.lncrnas.n_fitted])


@genome.built_once
def _from_tables(graph: Graph) -> tuple[Array, list[str]]:
    background = _background(graph)
    blocks: list[tuple[str, pd.DataFrame | Array]] = []
    for table in genome.tables_of(graph.side_info):
        for factor, features in table.features(graph).items():
            blocks.append((factor, features))
            nonlinear = features.filter(table.nonlinear)
            for quantile in _THRESHOLD_QUANTILES:
                thresholds = nonlinear.iloc[background].quantile(quantile)
                blocks.append((factor, (nonlinear - thresholds).clip(lower=0)))
    if graph.side_info.has("lncrna_features"):
        blocks.append((Factor.SUPPLIED, standard_profiles(graph, "lncrna_features")))
    factors = [factor for factor, block in blocks for _ in range(block.shape[1])]
    return _standardise(np.hstack([block for _, block in blocks]), background), factors


def _standardise(values: Array, among: Array) -> Array:
    mean, spread = values[among].mean(axis=0), values[among].std(axis=0)
    return ((values - mean) * reciprocal(spread * (spread > 1e-5))).astype(np.float32)


@genome.built_once
def _families(graph: Graph) -> Array:
    return genome.family_of(genome.loci_of(graph)["symbol"]).factorize()[0]


def _linked_in_family(graph: Graph, linked: Array) -> Array:
    """Return the share of linked genes among the others of a small family, such as HOX or SNHG."""
    family = _families(graph)
    counted = np.arange(len(linked)) < graph.lncrnas.n_fitted
    n_others = np.bincount(family, counted)[family] - counted
    n_linked = np.bincount(family, linked)[family] - linked
    # The 2 draws the share of a very small family towards 0.
    return np.where(n_others <= _MAX_FAMILY_SIZE, n_linked / (n_others + 2), 0)


def _regress(
    ones: Array, zeros: Array, their_weights: Array, other_weights: Array | int, penalty: float
) -> Array:
    labels = np.arange(len(ones) + len(zeros)) < len(ones)
    weights = np.r_[their_weights, np.broadcast_to(other_weights, len(zeros))]
    model = LogisticRegression(C=1 / penalty, solver="newton-cholesky", tol=1e-3)
    return model.fit(np.vstack([ones, zeros], dtype=float), labels, weights).coef_[0]
