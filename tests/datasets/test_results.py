"""What the numbers of a result table mean, and which columns name its genes."""

import numpy as np
import pandas as pd
import pytest

from sklnc.datasets import Dataset, ReadLog, read_gene_list
from sklnc.datasets._tables import (
    File,
    InMemory,
    LinkOptions,
    ResultOptions,
    read_fold_changes,
    read_gene_rows,
)

ZIB, WUG = "ENSG00000999901", "ENSG00000999902"
CUFFDIFF = "test_id,gene,locus,sample_1,sample_2,value_1,value_2,log2(fold_change),q_value\n"


@pytest.fixture
def log():
    return ReadLog()


@pytest.fixture(params=["among", "differential expression"])
def read(request, write, log):
    def read(text, name="results.txt", **options):
        file = File(write(name, text) if isinstance(text, str) else text, log)
        if request.param == "among":
            return read_gene_rows(file, ResultOptions(**options))[1].rename(
                columns={"as_typed": "gene"}
            )
        return read_fold_changes(file, [], LinkOptions(), "rot", ResultOptions(**options))

    return read


def assert_planted(table):
    assert table["gene"].tolist() == ["ZIB1", "WUG2"]
    np.testing.assert_allclose(table["log2_fold_change"], [2, -1], rtol=1e-3)
    np.testing.assert_allclose(table["adjusted_p"], [0.01, 0.1])


@pytest.mark.parametrize(
    ("titles", "up", "down"),
    [
        ("names,logfoldchanges,pvals,pvals_adj", "2,0,.01", "-1,0,.1"),
        (
            "ID,Log\u2082 fold change,Fold change,Bonferroni,FDR p-value",
            "2,4,1,.01",
            "-1,-2,1,.1",
        ),
        ("gene,FC_log2,qvalue", "2,.01", "-1,.1"),
        ("gene,Fold change (A vs B) (log2),Adj. P-value", "2,.01", "-1,.1"),
        ("gene,log2(Tumor/Normal),-log10(padj)", "2,2", "-1,1"),
        ("gene,lfcSE,log2FoldChange,shrunkenLFC,padj,FDR<0.05", "1,2,1,.01,1", "1,-1,0,.1,0"),
        ("gene,logFC,abs logFC,adjPVal", "2,2,<0.01", "-1,1,.1"),
        (",avg_logFC,pct.1,p_val_adj", "1.3863,1,.01", "-.6931,1,.1"),
        (",avg_diff,avg_log2FC,pct.1,p_val_adj", "9,2,1,.01", "9,-1,1,.1"),
        ("gene,log10FC,FDR", ".60206,.01", "-.30103,.1"),
        ("gene,Fold Change,FDR", "4,.01", "-2,.1"),
        ("gene,fc,qval", "4,.01", ".5,.1"),
        ("gene,Ratio (A vs B),Fold change (A vs B),FDR step up (A vs B)", "4,4,.01", ".5,-2,.1"),
        ("gene,Fold-Change(A vs. B),stepup(p-value(A vs. B))", "4,.01", "-2,.1"),
        ("gene,|log2FC|,FDR,Direction", "2,.01,+", "1,.1,-"),
        ("gene,FC (abs),p (Corr),Regulation", "4,.01,up", "2,.1,down"),
        ("gene,logFC,FDR,group", "2,.01,Up-regulated", "1,.1,Down-regulated"),
        ("gene,log2(Control/Tumour),FDR", "-2,.01", "1,.1"),
        ("gene,logFC disease vs control,mean disease,FDR", "2,7,.01", "-1,8,.1"),
    ],
)
def test_changes_become_signed_log2(read, titles, up, down):
    assert_planted(read(f"{titles}\nZIB1,{up}\nWUG2,{down}\n"))


@pytest.mark.parametrize(
    "text",
    [
        f"Row.names,logFC,AveExpr,adj.P.Val,B,\n{ZIB},2,5,.01,.9,ZIB1\n{WUG},-1,6,.1,.4,WUG2\n",
        f",logFC,adj.P.Val,\n{ZIB},2,.01,ZIB1\n{WUG},-1,.1,WUG2\n",
        "locus,logFC,FDR,\nZIB1,2,.01,7\nWUG2,-1,.1,8\n",
        '"SYMBOL"\t"logFC"\t"FDR"\n"9001"\t"ZIB1"\t2\t.01\n"9002"\t"WUG2"\t-1\t.1\n',
        f"SYMBOL,logFC,FDR,\n{ZIB},ZIB1,2,.01\n{WUG},WUG2,-1,.1\n",
        f"logFC,FDR,symbol\n{ZIB},2,.01,ZIB1\n{WUG},-1,.1,WUG2\n",
        ", logFC, FDR\nZIB1, 2, .01\nWUG2, -1, .1\n",
        "logFC,FDR,note\nZIB1,2,.01,\nWUG2,-1,.1,odd\n",
        "ZIB1\t90\t2\t.5\t4\t.001\t.01\nWUG2\t80\t-1\t.5\t-2\t.05\t.1\n",
    ],
)
def test_each_title_finds_its_column(read, text):
    assert_planted(read(text))


@pytest.mark.parametrize(
    ("titles", "cells", "names"),
    [
        ("", f"{ZIB}.11_14", (f"{ZIB}.11_14", ZIB, "")),
        ("", f"{ZIB}.7_PAR_Y", (f"{ZIB}.7_PAR_Y", ZIB, "")),
        ("", f"ZIB1|{ZIB}.2", ("ZIB1", ZIB, "")),
        ("", f"{ZIB}|ZIB1", ("ZIB1", ZIB, "")),
        ("", "ZIB1|9001", ("ZIB1", "", "Entrez:9001")),
        ("", "?|9001", ("9001", "", "Entrez:9001")),
        ("", "9001", ("9001", "", "Entrez:9001")),
        (",gene", "7,9001", ("9001", "", "Entrez:9001")),
        ("", f"ENST00000999911.1|{ZIB}.2|-|-|ZIB1-201|ZIB1|900|", ("ZIB1", ZIB, "ENST00000999911")),
        ("target_id,gene_id", "ENST00000999911.3,ZIB1", ("ZIB1", "", "ENST00000999911")),
        ("GeneID,Symbol", "91,LOC91", ("LOC91", "", "Entrez:91")),
        ("symbol,entrezgene_id", "NA,91.0", ("91", "", "Entrez:91")),
        (",symbol", "900000001,ZIB1", ("ZIB1", "", "Entrez:900000001")),
        (",symbol", "15234,ZIB1", ("ZIB1", "", "")),  # the row numbers of a filtered table
        ("ID,Gene.symbol", "7890001,ZIB1///WUG2", ("ZIB1///WUG2", "", "")),
        ("ID,hit", "900000_at,ZIB1", ("ZIB1", "", "")),
        ("gene_id,gene_name", "ENSMUSG00000999901,Zib1", ("Zib1", "ENSMUSG00000999901", "")),
    ],
)
def test_names_and_ids_of_every_kind_are_handed_over(read, titles, cells, names):
    table = read(f"{titles},logFC\n{cells},-1\n")
    assert tuple(table[["gene", "ensembl_id", "other_id"]].iloc[0]) == names


@pytest.mark.parametrize(
    "text", ["9001\n9002\n", "Entrez ID\n9001\n9002\n", "ZIB1|9001\nWUG2|9002\n"]
)
def test_a_list_may_be_of_entrez_ids(write, log, text):
    genes = read_gene_rows(File(write("list.txt", text), log))[1]
    assert genes["other_id"].tolist() == ["Entrez:9001", "Entrez:9002"]


def test_the_gene_s_biotype_is_preferred_to_the_transcript_s(log):
    kinds = {"transcript_biotype": ["lncRNA"], "gene_biotype": ["protein_coding"]}
    genes = read_gene_rows(InMemory(pd.DataFrame({"gene": ["ZIB1"], **kinds}), log))[1]
    assert genes["biotype"].tolist() == ["protein_coding"]


@pytest.mark.parametrize(
    ("text", "where", "group"),
    [
        (
            "gene,logFC,FDR,cluster\nZIB1,5,0,0\nZIB1,2,.01,1\nWUG2,-1,.1,1\n",
            "the column 'cluster'.*'0', '1'",
            1,
        ),
        (
            "gene,logFC,FDR,cluster\nZIB1,2,.01,a\nWUG2,-1,.1,b\n",
            "the column 'cluster'.*'a', 'b', 'all'",
            "all",
        ),
        (
            "organ,gene,logFC,FDR\nleaf,ZIB1,2,.01\nleaf,WUG2,-1,.1\nroot,ZIB1,1,0\nroot,WUG2,1,0\n",
            "the column 'organ'.*'leaf', 'root'",
            "Leaf",
        ),
        (
            "gene,logFC_A,logFC_B,B FDR,A FDR\nZIB1,5,2,.01,1\nWUG2,5,-1,.1,1\n",
            "its columns of fold changes.*'A', 'B'",
            "B",
        ),
        (
            "gene,logFC,FDR,logFC,FDR\nZIB1,5,1,2,.01\nWUG2,5,1,-1,.1\n",
            "its columns of fold changes.*'1', '2'",
            "2",
        ),
        (
            "0_names,0_lfc,0_FDR,1_names,1_lfc,1_FDR\nWUG2,5,1,ZIB1,2,.01\nZIB1,5,1,WUG2,-1,.1\n",
            "its columns of fold changes.*'0', '1'",
            "1",
        ),
        (
            CUFFDIFF
            + "X_1,ZIB1,1:1,a,b,1,4,2,.01\nX_2,WUG2,1:9,a,b,2,1,-1,.1\nX_1,ZIB1,1:1,a,c,1,2,1,1\n",
            "sample_2 vs sample_1.*'b vs a', 'c vs a'",
            "b vs a",
        ),
    ],
)
def test_of_several_comparisons_one_must_be_picked(read, text, where, group):
    with pytest.raises(ValueError, match=f"several groups or comparisons, in {where}"):
        read(text)
    with pytest.raises(ValueError, match="'nope' is not one of them"):
        read(text, group="nope")
    assert_planted(read(text, group=group))


def test_a_sheet_and_a_cluster_are_picked_together_and_the_rest_is_counted(read, log, tmp_path):
    table = pd.DataFrame({"gene": ["ZIB1", "WUG2", "ZIB1"], "FDR": [0.01, 0.1, 1]})
    table["cluster"] = ["T", "T", "B"]
    with pd.ExcelWriter(path := tmp_path / "book.xlsx") as book:
        table.assign(logFC=5).to_excel(book, sheet_name="leaf")
        table.assign(logFC=[2, -1, 5]).to_excel(book, sheet_name="root")
    assert_planted(read(path, group="root / T"))
    assert "book.xlsx [root]: left out: 1 row of other groups ('ZIB1')" in log.headlines()
    assert "book.xlsx: left out: 1 further sheet ('book.xlsx [leaf]')" in log.headlines()


def test_a_long_table_may_have_a_comparison_for_each_disease(write, log):
    text = "gene,disease,contrast,logFC\nZIB1,rot,a,2\nZIB1,wilt,b,-1\n"
    table = read_fold_changes(File(write("long.csv", text), log), [], LinkOptions())
    assert table["disease"].tolist() == ["rot", "wilt"]


@pytest.mark.parametrize(
    "text",
    [
        "gene,log2(fold change)(Control vs Tumor),FDR\nZIB1,-2,.01\nWUG2,1,.1\n",
        "gene,logFC_HealthyVsRot,FDR\nZIB1,-2,.01\nWUG2,1,.1\n",
        "condition normal vs tumour\ngene,logFC,FDR\nZIB1,-2,.01\nWUG2,1,.1\n",
        "group,gene,logFC,FDR\nctrl,ZIB1,-2,.01\nctrl,WUG2,1,.1\n",
    ],
)
def test_a_control_that_comes_first_needs_a_word_from_the_user(read, text):
    with pytest.raises(ValueError, match=r"control first.*--positive-in control"):
        read(text)
    table = read(text, positive_in="control")
    assert_planted(table)
    assert "every sign is reversed" in table.attrs["direction"]
    assert read(text, positive_in="disease")["log2_fold_change"].tolist() == [-2, 1]


def test_a_file_s_name_only_warns(read):
    with pytest.warns(UserWarning, match="control first"):
        assert_planted(read("gene,logFC,FDR\nZIB1,2,.01\nWUG2,-1,.1\n", "Normal_vs_Rot.csv"))


@pytest.mark.parametrize(("samples", "sign"), [("normal,rot", 1), ("rot,normal", -1), ("q1,q2", 1)])
def test_cuffdiff_s_direction_and_infinite_changes(read, log, samples, sign):
    changes = ["inf", "-1.79769e+308", "2.5", "-nan"]
    rows = [f"X_{i},ZIB{i},1:{i},{samples},1,1,{change},0\n" for i, change in enumerate(changes)]
    found = read(CUFFDIFF + "".join(rows))["log2_fold_change"]
    np.testing.assert_array_equal(found * sign, [2.5, -2.5, 2.5, np.nan])
    assert any("2 infinite changes" in line for line in log.headlines())


@pytest.mark.parametrize("titles", ["b,se_b", "avg_diff,pct.1", "logFC,pct_in"])
def test_an_uncertain_base_must_be_given(read, titles):
    text = f"gene,{titles},qval\nZIB1,1.3863,1,.01\nWUG2,-.6931,1,.1\n"
    with pytest.raises(ValueError, match="--log-base e"):
        read(text)
    assert_planted(read(text, log_base="e"))


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("gene,abs_log2FC\nZIB1,2\nWUG2,1\n", {}, "only the sizes"),
        ("gene,Fold change\nZIB1,2\nWUG2,-.5\n", {}, "give --log-base 2"),
        ("gene,logFC,FDR\nZIB1,2,3\n", {}, "row 2: '3' under 'FDR' is no p-value"),
        ("ZIB1,2.5,5.1,.01\nWUG2,-1.5,6.1,.1\n", {}, "no header to say"),
        ("hit,logFC,AveExpr,\nZIB1,2,5,7\nWUG2,-1,6,8\n", {}, "last column has no title"),
        (",logFC\n1,2\n2,-1\n3,1\n", {}, "no column holds gene"),
        ("gene,logFC\nZIB1,2\n", {"group": "a"}, "one comparison, and no group 'a'"),
        ("gene,logFC_A,logFC_B,FDR_x,FDR_y\nZIB1,2,1,0,0\n", {"group": "A"}, "which of 'FDR_x'"),
        ("gene,logFC\nZIB1,2\n", {"positive_in": "up"}, "positive_in must be one of"),
    ],
)
def test_what_has_two_readings_is_refused(read, text, options, cause):
    with pytest.raises(ValueError, match=cause):
        read(text, **options)


def test_the_options_and_the_direction_reach_a_gene_list():
    table = pd.DataFrame({"gene": ["WUG2", "WUG2"], "group": ["a", "b"], "FC": [0.5, -0.25]})
    data = Dataset([("ZIB1", "rot"), ("WUG2", "wilt")])
    genes = read_gene_list(table, data, disease="rot", group="b", positive_in="control", log_base=2)
    assert genes.genes["log2_fold_change"].tolist() == [0.25]
    assert genes.rows["group"].tolist() == ["b"]
    said = f"your table: {genes.direction}; all changes count, as there is no adjusted p"
    assert said in genes.data.log.headlines()
