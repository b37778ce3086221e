"""A simulated genome, whose tables foretell the simulated links."""

import numpy as np
import pandas as pd

from sklnc._utils import Array

_N_TISSUES, _MAX_MEASURED = 8, 40
_SPACING = 200_000
# The chance that a gene is called in a disease that it is linked to, and in any other.
_CALLED_IF_LINKED, _CALLED = 0.6, 0.05


def draw_genome(
    lncrnas: Array, diseases: Array, rows: Array, cols: Array, random: np.random.Generator
) -> dict[str, pd.DataFrame]:
    """Draw the tables of `lncrnas`, given the links at `rows` and `cols`."""
    n = len(lncrnas)
    coding = [f"SYN-PROT{i + 1:05}" for i in range(n)]
    slots = _SPACING * (1 + random.permutation(n))
    starts = np.r_[slots + random.integers(_SPACING // 4, size=n), slots]
    genes = pd.DataFrame(
        {
            "gene": [*lncrnas, *coding],
            "chromosome": "SYN1",
            "start": starts,
            "end": starts + random.integers(500, 20_000, size=2 * n),
            "strand": random.choice(["+", "-"], 2 * n),
            "biotype": np.repeat(["lncRNA", "protein_coding"], n),
        }
    )
    levels = 2 * np.sqrt(np.log1p(np.bincount(rows, minlength=n))) + random.normal(0, 1.5, n)
    expression = pd.DataFrame(
        (levels[:, None] + random.normal(size=(n, _N_TISSUES))).round(2),
        lncrnas,
        [f"synthetic tissue {i + 1}" for i in range(_N_TISSUES)],
    )
    # The last diseases are left to borrow from a relative, or to do without.
    n_measured = min(_MAX_MEASURED, -(-2 * len(diseases) // 3))
    chances = np.full((n, n_measured), _CALLED)
    chances[rows[cols < n_measured], cols[cols < n_measured]] = _CALLED_IF_LINKED
    gene, disease = np.nonzero(random.random(chances.shape) < chances)
    is_up = random.random(len(gene)) < np.where(chances[gene, disease] > _CALLED, 0.85, 0.4)
    sizes = (1 + random.exponential(size=len(gene))).round(2)
    changes = pd.DataFrame(
        {
            "gene": lncrnas[gene],
            "disease": diseases[disease],
            "log2_fold_change": np.where(is_up, sizes, -sizes),
            "source": "synthetic",
        }
    )
    return {"genes": genes, "expression": expression, "differential_expression": changes}
