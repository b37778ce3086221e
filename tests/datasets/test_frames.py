"""Reading an experiment's genes from a DataFrame or a list."""

import numpy as np
import pandas as pd
import pytest

from sklnc.datasets import Dataset, ReadLog, read_gene_list
from sklnc.datasets._tables import File, InMemory, read_gene_rows

NAMES = ["ZIB1", "WUG2", "DAX3"]


def pydeseq2(index):
    changes = np.random.default_rng(0).normal(size=3)
    columns = {"baseMean": [9.5, 3, 0], "log2FoldChange": changes, "padj": [1e-300 / 3, 0.2, None]}
    return pd.DataFrame(columns, index)


def scanpy():
    return pd.DataFrame(
        {
            "group": pd.Categorical(["sick"] * 3),
            "names": NAMES,
            "scores": np.float32([6.2, -4.4, 0.1]),
            "logfoldchanges": np.float32([3.1, -2.2, 0.3]),
            "pvals": [1e-7, 1e-5, 0.5],
            "pvals_adj": [1e-6, 1e-4, 0.9],
            "pct_nz_group": [0.9, 0.1, 0.5],
        }
    )


def read(table):
    return read_gene_rows(InMemory(table, ReadLog()))


@pytest.mark.parametrize(
    "table",
    [
        pydeseq2(pd.Index(NAMES, dtype=object)),
        pydeseq2(pd.Index(NAMES, dtype="string", name="gene_id")),
        pydeseq2(pd.CategoricalIndex(NAMES)),
        pydeseq2(pd.Index([900000001, 900002, 9003])),
        pydeseq2([[f"ENSG0000099990{i}" for i in "123"], NAMES]).rename_axis([None, "symbol"]),
        scanpy(),
        scanpy().iloc[[2, 0]],
    ],
)
def test_a_frame_reads_as_its_csv_does(table, tmp_path):
    table.to_csv(path := tmp_path / "saved.csv")
    genes, saved = read(table)[1], read_gene_rows(File(path, ReadLog()))[1]
    pd.testing.assert_frame_equal(genes, saved, check_exact=True)
    assert len(genes) == len(table)
    assert "log2_fold_change" in genes


def test_no_digit_is_lost():
    table = pydeseq2(NAMES)
    genes = read(table)[1]
    assert genes["as_typed"].tolist() == NAMES
    np.testing.assert_array_equal(genes["log2_fold_change"], table["log2FoldChange"])
    np.testing.assert_array_equal(genes["adjusted_p"], table["padj"])


def test_the_columns_come_back_with_their_dtypes():
    table = scanpy().iloc[[2, 0]]
    pd.testing.assert_frame_equal(read(table)[0], table.reset_index(drop=True))


def test_messages_name_what_was_given():
    data = Dataset([("ZIB1", "rot"), ("WUG2", "wilt")])
    genes = read_gene_list(["WUG2", None, "ZIB1"], data, disease="rot")
    assert (genes.name, genes.genes["as_typed"].tolist()) == ("your list", ["WUG2", "", "ZIB1"])
    assert not genes.data.log.checksums
    with pytest.raises(ValueError, match="your table: no column holds gene"):
        read_gene_list(pydeseq2([2, 0, 1]), data, disease="rot")
