"""Scores from the genome's tables: how like the confirmed genes, and pairs, a candidate is.

Two small regressions are fitted to the links of each graph, masked or not. One sets the linked
genes against all genes, and one each link against other genes for the same disease.

With a former annotation, they learn from its genes alone. The tables lack the newer genes, and
that must not be learnt as a sign of anything.
"""

from collections.abc import Iterator
from typing import NamedTuple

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
# Fewer genes than this give no average to go by.
_MIN_PEERS = 20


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
    by_factor : dict
        The part of those that is due to each factor.
    gene_weight, pair_weights
        What `log_odds` and each feature of a pair weigh in telling a link from another gene.
    """

    def __init__(self, graph: Graph) -> None:
        self.graph, self.measured = graph, _measured(graph)
        self.background = _background(graph)
        self.linked = (graph.degrees("lncrna") > 0) & self.background
        tables = genome.tables_of(graph.side_info)
        self.describers = [table.pair_terms(graph) for table in tables if table.pair_terms]
        self.log_odds, self.gene_weight = np.zeros(len(self.linked)), 0.0
        if self.linked.any():
            self._fit_genes()
            self._fit_pairs()

    def gene_terms(self, rows: Array) -> Iterator[tuple[str, Array]]:
        """Yield each factor, with its share of the genes' prior."""
        if self.linked.any():
            for factor, log_odds in self.by_factor.items():
                yield factor, log_odds[rows] * self.gene_weight * self.measured[rows]

    def pair_terms(self, rows: Array, cols: Array) -> Iterator[tuple[str, Array]]:
        """Yield the factor of each of the pairs' features, with its share of their prior."""
        if self.linked.any():
            features = self._pair_features(rows, cols)
            for (factor, values), weight in zip(features, self.pair_weights, strict=True):
                yield factor, weight * values

    def _fit_genes(self) -> None:
        graph, (features, factors, lacking) = self.graph, self._gene_features()
        recent = graph.links
        if graph.evidence is not None:
            recent = graph.evidence.weights(graph.links.shape, _YEARLY_DECAY)
        # The root keeps a few famous genes from being all that is learnt.
        weights = np.cbrt(recent.sum(axis=1)[self.linked])
        examples = features[self.linked], features[self.background]
        coefficients = _regress(*examples, weights / weights.mean(), 1, _GENE_PENALTY)
        self.by_factor = {}
        for factor in dict.fromkeys(factors):
            log_odds = features @ np.where(np.array(factors) == factor, coefficients, 0).astype("f")
            if factor in lacking:
                log_odds = self._with_averages(log_odds, lacking[factor])
            self.by_factor[factor] = log_odds
        log_odds = np.sum(list(self.by_factor.values()), axis=0)
        self.log_odds = np.where(self.measured, log_odds, np.median(log_odds[self.linked]))

    def _with_averages(self, log_odds: Array, is_lacking: Array) -> Array:
        """Give a gene that was not measured the average odds of those like it that were.

        That is far above the median's, as most lncRNAs are barely expressed. A gene that a user's
        study has called is like the others that it called.
        """
        is_called, is_known = _called_of_late(self.graph), self.background & ~is_lacking
        for genes, peers in (
            (is_lacking, is_known),
            (is_lacking & is_called, is_known & is_called),
        ):
            if genes.any() and peers.sum() >= _MIN_PEERS:
                log_odds[genes] = np.log(np.exp(log_odds[peers]).mean())
        return log_odds

    def _fit_pairs(self) -> None:
        def describe(rows: Array, cols: Array) -> Array:
            features = (values for _, values in self._pair_features(rows, cols))
            return np.column_stack([self.log_odds[rows], *features])

        links, random = self.graph.links.tocoo(), np.random.default_rng(0)
        kept = random.permutation(np.flatnonzero(self.background[links.row]))[:_MAX_LINKS]
        rows, cols = links.row[kept], links.col[kept]
        others = random.choice(np.flatnonzero(self.background), len(rows) * _GENES_PER_LINK)
        examples = describe(rows, cols), describe(others, np.repeat(cols, _GENES_PER_LINK))
        weights = self.graph.degrees("lncrna")[rows] ** -0.5
        self.gene_weight, *self.pair_weights = _regress(
            *examples, weights, np.repeat(weights, _GENES_PER_LINK), _PAIR_PENALTY
        )

    def _gene_features(self) -> "_Features":
        features = _from_tables(self.graph)
        if not self.graph.side_info.has("genes"):
            return features
        shares = _standardise(_linked_in_family(self.graph, self.linked)[:, None], self.background)
        values, factors = (
            np.hstack([features.values, shares]),
            [*features.factors, genome.NAME_FACTOR],
        )
        return _Features(values, factors, features.lacking)

    def _pair_features(self, rows: Array, cols: Array) -> list[tuple[str, Array]]:
        return [term for describe in self.describers for term in describe(rows, cols)]


class _Features(NamedTuple):
    """The genes' standardised features, each one's factor, and who lacks all those of a factor."""

    values: Array
    factors: list[str]
    lacking: dict[str, Array]


@genome.built_once
def _measured(graph: Graph) -> Array:
    """Mark the lncRNAs of the annotation, now or formerly. Without one, those measured."""
    if graph.side_info.has("genes"):
        now, then = genome.loci_of(graph)[["biotype", "former_biotype"]].fillna("").T.to_numpy()
        return (is_lncrna(pd.Series(now)) | is_lncrna(pd.Series(then))).to_numpy()
    is_expressed = genome.expression_features(graph).notna().any(axis=1)
    is_called = genome.fold_changes_of(graph).gene_features["ever"] > 0
    return is_expressed.to_numpy() | is_called.to_numpy()


@genome.built_once
def _background(graph: Graph) -> Array:
    """Mark the genes that the regressions learn from."""
    is_fitted = np.arange(len(graph.lncrnas)) < graph.lncrnas.n_fitted
    return _measured(graph) & ~genome.is_new(graph) & is_fitted


@genome.built_once
def _called_of_late(graph: Graph) -> Array:
    """Mark the genes that change in a study that could measure any gene, as a user's can."""
    changes = genome.fold_changes_of(graph)
    return abs(changes.own).multiply(changes.is_listed).sum(axis=1) > 0


@genome.built_once
def _from_tables(graph: Graph) -> _Features:
    background, lacking = _background(graph), {}
    blocks: list[tuple[str, pd.DataFrame | Array]] = []
    for table in genome.tables_of(graph.side_info):
        for factor, features in table.features(graph).items():
            lacking[factor] = features.isna().all(axis=1).to_numpy()
            features = features.fillna(features[background].median()).fillna(0)
            blocks.append((factor, features))
            nonlinear = features.filter(table.nonlinear)
            for quantile in _THRESHOLD_QUANTILES:
                thresholds = nonlinear[background].quantile(quantile)
                blocks.append((factor, (nonlinear - thresholds).clip(lower=0)))
    if graph.side_info.has("lncrna_features"):
        blocks.append((Factor.SUPPLIED, standard_profiles(graph, "lncrna_features")))
    values = np.hstack([block for _, block in blocks], dtype=np.float32)
    factors = [factor for factor, block in blocks for _ in range(block.shape[1])]
    return _Features(_standardise(values, background), factors, lacking)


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
