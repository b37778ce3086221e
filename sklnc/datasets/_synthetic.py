"""Simulated data with a planted answer."""

import numpy as np
import pandas as pd

from sklnc._limits import check_limit
from sklnc._utils import Array, Seed, check_count, draw_seed
from sklnc.datasets._dataset import Dataset
from sklnc.datasets._synthetic_genome import draw_genome
from sklnc.graph import SideInfo

_SYLLABLES = ("blor", "quim", "zib", "frop", "snor", "wug", "glim", "dax")
_AFFINITY = 15  # how many times likelier a link is within a cluster than between two
_YEARS = 2010, 2020


def make_dataset(
    n_lncrnas: int = 150,
    n_diseases: int = 60,
    n_links: int | None = None,
    random_state: Seed = 0,
    *,
    n_unstudied: int = 0,
) -> Dataset:
    """Simulate links with planted clusters and skewed degrees. Every name is invented.

    The hierarchy, the disease names and the miRNAs follow the clusters. Each link has dated
    reports, and the likeliest links are found first.

    Parameters
    ----------
    n_lncrnas : int, default=150
    n_diseases : int, default=60
    n_links : int, optional
        By default six for each lncRNA, and at most a fifth of all pairs.
    random_state : int, RandomState or None, default=0
        Seeds the simulation.
    n_unstudied : int, default=0
        Add a genome with so many more lncRNAs that have no link: `genes`, `expression` and
        `differential_expression`. Genes with links are planted as more expressed, and as changed
        in their diseases. The links stay the same.

    Returns
    -------
    Dataset

    Examples
    --------
    >>> make_dataset(40, 20, 120, random_state=0)
    Dataset(synthetic demo data: 40 lncRNAs, 20 diseases, 120 links)
    """
    check_limit("The data", check_count("n_lncrnas", n_lncrnas), "lncRNAs")
    check_limit("The data", check_count("n_diseases", n_diseases), "diseases")
    n_pairs = n_lncrnas * n_diseases
    n_links = max(1, min(6 * n_lncrnas, n_pairs // 5)) if n_links is None else n_links
    if check_count("n_links", n_links) > n_pairs:
        raise ValueError(f"n_links is {n_links}, but there are only {n_pairs} pairs.")
    random = np.random.default_rng(draw_seed(random_state))
    n_clusters = int(np.clip(np.sqrt(n_diseases) * 0.8, 1, len(_SYLLABLES) ** 2))
    lncrna_cluster = random.permutation(n_lncrnas) % n_clusters
    disease_cluster = np.arange(n_diseases) % n_clusters

    families = [_SYLLABLES[c % 8] + _SYLLABLES[(c // 8 + c + 1) % 8] for c in range(n_clusters)]
    lncrnas = np.array([f"SYN-LNC{i + 1:05}" for i in range(n_lncrnas)], dtype=object)
    diseases = np.array(
        [f"synthetic {families[c]} {i // n_clusters + 1}" for i, c in enumerate(disease_cluster)],
        dtype=object,
    )
    rows, cols = _draw_links(lncrna_cluster, disease_cluster, n_links, random)
    evidence = _draw_reports(lncrnas[rows], diseases[cols], random)
    # Every third disease of a cluster is a subtype of the one before it.
    parents = [
        diseases[i - n_clusters] if i // n_clusters % 3 == 2 else f"SYN:{families[c]}"
        for i, c in enumerate(disease_cluster)
    ]
    side_info = SideInfo(
        lncrnas=lncrnas,
        diseases=diseases,
        disease_hierarchy=pd.DataFrame({"child": diseases, "parent": parents}),
        lncrna_mirna=_draw_mirnas("lncrna", lncrnas, lncrna_cluster, n_clusters, random),
        mirna_disease=_draw_mirnas("disease", diseases, disease_cluster, n_clusters, random),
    )
    if check_count("n_unstudied", n_unstudied, 0):
        check_limit("The data", n_lncrnas + n_unstudied, "lncRNAs")
        unstudied = [f"SYN-LNC{n_lncrnas + i + 1:05}" for i in range(n_unstudied)]
        genome = draw_genome(np.r_[lncrnas, unstudied], diseases, rows, cols, random)
        side_info = side_info.replace(**genome)
    return Dataset(
        evidence,
        side_info,
        evidence=evidence,
        name="synthetic demo data",
        DESCR="Simulated by sklnc. The names, links and papers are invented, and mean nothing.",
        synthetic=True,
    )


def _draw_links(
    lncrna_cluster: Array, disease_cluster: Array, n_links: int, random: np.random.Generator
) -> tuple[Array, Array]:
    """Let each pair wait an exponential time, and return the first to arrive, in order."""
    n_diseases = len(disease_cluster)
    lncrna_rate = random.lognormal(sigma=0.8, size=len(lncrna_cluster))
    disease_rate = random.lognormal(sigma=0.8, size=n_diseases)
    cells, times = np.empty(0, dtype=int), np.empty(0)
    step = max(1, 2**22 // n_diseases)
    for start in range(0, len(lncrna_cluster), step):
        block = slice(start, start + step)
        rate = np.outer(lncrna_rate[block], disease_rate)
        rate[lncrna_cluster[block, None] == disease_cluster] *= _AFFINITY
        cells = np.r_[cells, start * n_diseases + np.arange(rate.size)]
        times = np.r_[times, random.exponential(1 / rate).ravel()]
        first = np.argpartition(times, min(n_links, len(times)) - 1)[:n_links]
        cells, times = cells[first], times[first]
    return np.divmod(cells[np.argsort(times)], n_diseases)


def _draw_reports(lncrnas: Array, diseases: Array, random: np.random.Generator) -> pd.DataFrame:
    first, last = _YEARS
    found = first + (np.arange(len(lncrnas)) * (last - first + 1)) // len(lncrnas)
    link = np.repeat(np.arange(len(lncrnas)), random.geometric(0.7, len(lncrnas)))
    is_repeat = np.diff(link, prepend=-1) == 0
    return pd.DataFrame(
        {
            "lncrna": lncrnas[link],
            "disease": diseases[link],
            "source": "synthetic",
            "pmid": [f"SYN-PAPER{i + 1}" for i in range(len(link))],
            "year": np.where(is_repeat, random.integers(found[link], last + 1), found[link]),
        }
    )


def _draw_mirnas(
    side: str, names: Array, cluster: Array, n_clusters: int, random: np.random.Generator
) -> pd.DataFrame:
    node = np.repeat(np.arange(len(names)), 3)
    stray = random.random(len(node)) < 0.3
    group = np.where(stray, random.integers(n_clusters, size=len(node)), cluster[node])
    mirnas = [
        f"synmir{5 * g + i + 1}"
        for g, i in zip(group, random.integers(5, size=len(node)), strict=True)
    ]
    return pd.DataFrame({side: names[node], "mirna": mirnas})
