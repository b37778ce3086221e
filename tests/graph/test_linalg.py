import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from sklnc.graph import linalg


@given(st.integers(1, 400), st.sampled_from([16, 2**22]), st.integers(0, 99))
def test_products_at_pairs_equal_the_whole_product(n_pairs, block_cells, seed):
    random = np.random.default_rng(seed)
    left = sparse.random_array((200, 20), density=0.2, format="csr", dtype="float32", rng=random)
    right = random.random((20, 150), dtype="float32")
    rows, cols = random.integers(200, size=n_pairs), random.integers(150, size=n_pairs)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(linalg, "_BLOCK_CELLS", block_cells)
        for form in (left, left.toarray()):
            found = linalg.product_at(form, right, rows, cols)
            np.testing.assert_allclose(found, (left @ right)[rows, cols], rtol=1e-5)
    np.testing.assert_array_equal(
        linalg.cells_at(left, rows, cols % 20), left.toarray()[rows, cols % 20]
    )
