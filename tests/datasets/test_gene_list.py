"""Reading an experiment's genes, and telling which gene each row means."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sklnc.datasets import STATUSES, list_sources, read_dataset, read_gene_list

HGNC = """\
hgnc_id\tsymbol\tlocus_type\talias_symbol\tprev_symbol\tensembl_gene_id
HGNC:901\tZIB1\tRNA, long non-coding\tANZIB\t\tENSG00000999901
HGNC:902\tWUG2\tRNA, long non-coding\tFROP|TWIN\tLINC09902\tENSG00000999902
HGNC:903\tDAX3\tRNA, long non-coding\tTWIN\t\tENSG00000999903
HGNC:904\tFROP\tgene with protein product\tFROPPY\t\tENSG00000999904
HGNC:905\tGLIM5\tgene with protein product\t\t\tENSG00000999905
HGNC:906\tSNOR6\tgene with protein product\t\t\tENSG00000999906
HGNC:907\tQUIM7\tRNA, long non-coding\t\t\tENSG00000999907
HGNC:908\tBLOR8\tgene with protein product\t\t\tENSG00000999908
"""
GENES = """\
gene,ensembl_id,biotype
ZIB1,ENSG00000999901,lincRNA
LINC09902,ENSG00000999902,lincRNA
RP99-3.1,ENSG00000999903,antisense
FROP,ENSG00000999904,protein_coding
GLIM5,ENSG00000999905,lincRNA
SNOR6,ENSG00000999906,protein_coding
RP99-8.1,ENSG00000999908,lincRNA
"""
LINKS = "lncrna,disease,pmid\nANZIB,rot,11\nGLIM5,wilt,12\nSNOR6,wilt,13\nWUG2,wilt,14\n"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("genes")
    changes = "gene,disease,log2_fold_change,source\nWUG2,rot,5,atlas\nDAX3,rot,4,atlas\n"
    texts = {"associations": LINKS, "gene_aliases": HGNC, "genes": GENES}
    texts["differential_expression"] = changes
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text)
    return read_dataset(**{name: folder / f"{name}.txt" for name in texts})


@pytest.mark.parametrize(
    ("typed", "gene", "status"),
    [
        ("anzib", "ZIB1", "known"),
        ("LINC09902", "WUG2", "candidate"),
        ("RP99-3.1", "DAX3", "candidate"),
        ("ENSG00000999903.7", "DAX3", "candidate"),
        ("ENSG00000999903.7_RP99-3.1", "DAX3", "candidate"),
        ("lnc-DAX3", "DAX3", "candidate"),
        ("FROP", "FROP", "not an lncRNA"),  # though an lncRNA has it as an alias
        ("FROPPY", "FROP", "not an lncRNA"),
        ("GLIM5", "GLIM5", "candidate"),  # studied as an lncRNA, then found to encode a peptide
        ("SNOR6", "SNOR6", "not an lncRNA"),  # a paper called an lncRNA after this coding gene
        ("RP99-8.1", "BLOR8", "not an lncRNA"),
        ("QUIM7", "QUIM7", "candidate"),  # newer than the annotation
        ("TWIN", "", "not recognised"),
        ("1-Mar", "", "not recognised"),
    ],
)
def test_which_gene_a_name_means(data, typed, gene, status):
    genes = read_gene_list([typed, "ZIB1"], data, disease="rot")
    assert genes.genes.loc[0, ["as_typed", "gene", "status"]].tolist() == [typed, gene, status]
    assert set(genes.candidates.index) <= set(genes.data.lncrnas)


def test_the_id_wins_over_a_damaged_symbol_and_a_foreign_id_is_pointed_out(data, write):
    text = ",symbol,logFC\rENSG00000999902.3,2-Mar,1\rENSMUSG00000999903,Dax3,1\r"
    text += "ENSG00000999990,ANZIB,1\r"
    genes = read_gene_list(write("r.csv", text), data, disease="rot").genes
    assert genes["gene"].tolist() == ["WUG2", "DAX3", ""]
    assert genes["note"].tolist() == [
        "",
        "matched by name, as its id is not the data's",
        "an alias of ZIB1, whose id differs",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "WUG2\nDAX3\n",
        "Gene symbol\r\nWUG2\r\n\r\nDAX3",
        "WUG2, DAX3",
        "WUG2 DAX3",
        '"","x"\n"1","WUG2"\n"2","DAX3"\n',
        ",0\n0,WUG2\n1,DAX3\n",
        "WUG2\t2.5\nDAX3\t-3\n",
        "WUG2,up\nDAX3,down\n",
        "gene,type\nWUG2,up\nDAX3,down\n",
    ],
)
def test_lists_as_people_save_them(data, write, text):
    genes = read_gene_list(write("list.txt", text), data, disease="rot").genes
    assert genes["gene"].tolist() == ["WUG2", "DAX3"]
    assert "log2_fold_change" not in genes


@pytest.mark.parametrize(
    "text",
    [
        '"","baseMean","log2FoldChange","padj"\n"WUG2",9,-1.5,0.01\n"DAX3",9,2,NA\n',
        "logFC\tAveExpr\tadj.P.Val\nWUG2\t-1.5\t9\t0.01\nDAX3\t2\t9\tNA\n",
        "# edgeR\ngenes;logFC;logCPM;FDR\nWUG2;-1,5;9;0,01\nDAX3;2;9;\n",
        ",description,logFC,FDR\nWUG2,a long name,-1.5,1e-2\nDAX3,another one,2,\n",
    ],
)
def test_results_as_deseq2_limma_and_edger_save_them(data, write, text):
    genes = read_gene_list(write("results.txt", text), data, disease="rot")
    expected = {"gene": ["WUG2", "DAX3"], "log2_fold_change": [-1.5, 2], "adjusted_p": [0.01, None]}
    pd.testing.assert_frame_equal(
        genes.genes[list(expected)], pd.DataFrame(expected), check_dtype=False
    )
    assert -1.5 in genes.rows.iloc[0].tolist()
    # The user's change counts where it was called, and the public one stays where it was not.
    changes = genes.data.side_info.differential_expression.set_index("gene")
    assert changes["log2_fold_change"].to_dict() == {"WUG2": -1.5, "DAX3": 4}


def test_only_a_cut_off_makes_a_gene_not_significant(data):
    table = pd.DataFrame(
        {"log2FoldChange": [0.1, 3, -2, 0.2, 1], "padj": [0.9, None, 0.01, 0.01, 0.9]},
        ["ZIB1", "WUG2", "DAX3", "GLIM5", "FROP"],
    )

    def statuses(**cut_offs):
        return read_gene_list(table, data, disease="rot", **cut_offs).genes["status"].tolist()

    assert statuses() == ["known", *["candidate"] * 3, "not an lncRNA"]
    assert statuses(max_padj=0.05)[:4] == ["known", "not significant", "candidate", "candidate"]
    assert statuses(min_log2fc=1)[1:4] == ["candidate", "candidate", "not significant"]
    with pytest.raises(ValueError, match="no column of adjusted p"):
        read_gene_list(["WUG2"], data, disease="rot", max_padj=0.05)


def test_a_table_s_own_biotypes_name_the_genes_that_the_data_lacks(data):
    table = pd.DataFrame({"gene": ["NEW1", "NEW2"], "gene_type": ["lncRNA", "protein_coding"]})
    genes = read_gene_list(table, data, disease="rot")
    assert genes.genes["status"].tolist() == ["candidate", "not an lncRNA"]
    assert set(genes.data.lncrnas) - set(data.lncrnas) == {"NEW1"}


@given(st.lists(st.sampled_from(["WUG2", "wug2", "ZIB1", "FROP", "=1+1", "NA", "2-Sep", "007"])))
def test_no_row_vanishes(data, names):
    table = pd.DataFrame({"symbol": ["DAX3", *names], "logFC": 1.5})
    genes = read_gene_list(table, data, disease="rot")
    assert genes.rows["symbol"].tolist() == ["DAX3", *names]
    assert genes.genes["status"].isin(STATUSES).sum() == 1 + len(names)


def test_what_cannot_be_read_names_its_cause(data, write, tmp_path):
    with pytest.raises(ValueError, match=r"No gene of .* is recognised"):
        read_gene_list(["BLIP1", "BLIP2"], data, disease="rot")
    with pytest.raises(ValueError, match="raw counts"):
        read_gene_list(write("c.csv", "gene,logFC\nWUG2,900\nDAX3,3\n"), data, disease="rot")
    with pd.ExcelWriter(path := tmp_path / "two.xlsx") as book:
        for sheet, gene in (("up", "WUG2"), ("down", "DAX3")):
            pd.DataFrame({"gene": [gene], "logFC": 1}).to_excel(book, sheet_name=sheet, index=False)
    with pytest.raises(ValueError, match="--group: 'up', 'down'"):
        read_gene_list(path, data, disease="rot")


def test_the_sources_say_what_each_file_was(data):
    sources = list_sources(data).drop_duplicates("used_for").set_index("used_for")
    assert sources.loc["genes", ["source", "citation"]].tolist() == ["genes.txt", ""]
    assert sources.loc["disease_names", "source"] == "MONDO"
    assert sources.loc["disease_names", "release"]


def test_a_public_file_is_known_by_its_checksum(downloads):
    data = read_dataset(downloads["lnc2cancer_v3"], names_as_typed=True)
    assert list_sources(data)[["source", "release"]].to_numpy().tolist() == [["Lnc2Cancer", "3.0"]]
