"""Reading the genome's tables, and joining them to the links."""

import gzip

import pytest

from sklnc import _limits
from sklnc.datasets import read_dataset
from sklnc.estimators import DegreeBaseline
from sklnc.ranking import rank_candidates

LOCI = [
    ("ENSG00000999901", "ZIB1", "lncRNA", 1_000, "+"),
    ("ENSG00000999902", "XX-2.1", "antisense", 50_000, "-"),
    ("ENSG00000999903", "WUG3", "lincRNA", 900_000, "+"),
    ("ENSG00000999904", "FROP", "protein_coding", 52_000, "+"),
]
HGNC = (
    "symbol\tlocus_type\tprev_symbol\tensembl_gene_id\n"
    "FROP-DT\tRNA, long non-coding\t\tENSG00000999902\n"
    "ZIB1\tRNA, long non-coding\tFROP\tENSG00000999901\n"
    "WUGP\tpseudogene\t\tENSG00000999903\n"
)
CHANGES = {("ZIB1", "rot"): 2.5, ("XX-2.1", "rot"): -1.5}


def gtf(attributes='gene_id "{}.4"; gene_type "{}"; gene_name "{}";'):
    lines = ["##date: 2014-02-03"]
    for id_, name, biotype, start, strand in LOCI:
        for feature in ("gene", "transcript", "exon"):
            about = attributes.format(id_, biotype, name)
            lines.append(f"chr1\tX\t{feature}\t{start}\t{start + 500}\t.\t{strand}\t.\t{about}")
    return "\n".join(lines) + "\n"


@pytest.fixture
def read(write):
    def read(**files):
        links = write("links.csv", "lncrna,disease\nZIB1,rot\nZIB1,blight\n")
        return read_dataset(links, **{"genes": write("genes.gtf", gtf())} | files)

    return read


@pytest.mark.parametrize(
    "text",
    [
        gtf(),
        gtf().replace("\n", "\r\n"),
        gtf('gene_id "{}"; gene_version "2"; gene_biotype "{}"; gene_name "{}";'),
        gtf("ID=gene:x;gene_id={};biotype={};Name={}"),
        "Genes\nGene stable ID;Gene name;Gene type;Gene start (bp);Strand\n"
        + "".join("{};{};{};{:,};{}\n".format(*locus) for locus in LOCI),
    ],
)
def test_each_lncrna_of_an_annotation_is_a_candidate(read, write, text):
    data = read(genes=write("annotation.txt", text))
    assert data.lncrnas.tolist() == ["WUG3", "XX-2.1", "ZIB1"]
    assert data.unstudied.tolist() == ["WUG3", "XX-2.1"]
    assert data.side_info.genes["start"].tolist() == [locus[3] for locus in LOCI]
    assert data.find("lncrna", "ENSG00000999903.7") == ["WUG3"]


def test_a_gtf_is_dated_and_may_be_larger_than_other_files(read, tmp_path, monkeypatch):
    exons = 'chr1\tX\texon\t1\t2\t.\t+\t.\tgene_id "a";\n' * 1_000
    (path := tmp_path / "big.gtf.gz").write_bytes(gzip.compress((gtf() + exons).encode()))
    monkeypatch.setitem(_limits.LIMITS, "bytes", 2_000)
    assert read(genes=path).side_info.genes["named_in"].tolist() == [2014] * 4


def test_an_id_wins_over_a_symbol_and_what_is_no_lncrna_is_not_offered(read, write):
    data = read(gene_aliases=write("hgnc.tsv", HGNC))
    genes = data.side_info.genes.set_index("gene")
    assert genes.loc["FROP-DT", "symbol"] == "XX-2.1"
    assert genes.loc["ZIB1", "biotype"] == "lncRNA"  # not the coding gene that is also its alias
    model = DegreeBaseline().fit(*data.pairs())
    assert rank_candidates(model, data, disease="rot")["lncrna"].tolist() == ["FROP-DT"]


@pytest.mark.parametrize(
    "text",
    [
        "#1.2\n2\t2\nName\tDescription\tleaf\troot\n"
        "ENSG00000999901.1\tOLDNAME\t30\t1.5\nENSG00000111111.1\tWUG3\t0\t2\n",
        "gene,leaf,root\nzib1,30,1.5\nWUG3,0,2\n",
        "leaf,root,gene\n30,1.5,ZIB1\n0,2,WUG3\n",
        "leaf\troot\nENSG00000999901\t30\t1.5\nENSG00000999903\t0\t2\n",
        "Geneid;Length;leaf;root\nZIB1;900;30;1,5\nWUG3;800;0;2\n",
    ],
)
def test_expression_joins_by_id_or_symbol(read, write, text):
    table = read(expression=write("levels.txt", text)).side_info.expression
    assert table.to_dict("list") == {"leaf": [30, 0], "root": [1.5, 2]}
    assert table.index.tolist() == ["ZIB1", "WUG3"]


@pytest.mark.parametrize(
    "text",
    [
        ",baseMean,log2FoldChange,lfcSE,pvalue,padj\rENSG00000999901.2,9,2.5,1,0,0.01\r"
        "ENSG00000999902.1,9,-1.5,1,0,NA\r",
        "logFC\tAveExpr\tt\tP.Value\tadj.P.Val\nZIB1\t2.5\t1\t1\t0\t0.01\nXX-2.1\t-1.5\t1\t1\t0\t1\n",
        '"logFC" "logCPM" "PValue" "FDR"\n"ZIB1" 2.5 1 0 0.01\n"XX-2.1" -1.5 1 0 0.2\n',
        "My results\n\nGENE;Log2 Fold Change\nzib1;2,5\nXX-2.1;\u22121,5\n",
    ],
)
def test_results_are_read_as_saved(read, write, text):
    table = read(differential_expression={"Rot": write("results.txt", text)})
    changes = table.side_info.differential_expression.set_index(["gene", "disease"])
    assert changes["log2_fold_change"].to_dict() == CHANGES


def test_of_two_studies_the_largest_significant_change_is_kept(read, write):
    long = write("long.csv", "gene,disease,log2fc\nZIB1,rot,2.5\nXX-2.1,rot,-1\n")
    own = write("own.csv", "gene,logFC,FDR\nZIB1,6,0.9\nXX-2.1,-1.5,0.01\n")
    table = read(differential_expression=[long, ("rot", own)]).side_info.differential_expression
    assert table.set_index(["gene", "disease"])["log2_fold_change"].to_dict() == CHANGES
    assert table["source"].tolist() == ["long.csv", "own.csv"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gene,logFC\nNOPE1,2.5\nNOPE2,1.5\n", "matches no gene"),
        ("gene,logFC\nZIB1,2.5\nWUG3,high\n", "row 3: 'high' under 'logFC' is not a number"),
        ("gene,logFC\nZIB1,up\nWUG3,down\n", "row 2: 'up' under 'logFC' is not a number"),
        ("gene,logFC\nZIB1,1520\nWUG3,0\n", "raw counts, not log2 fold changes"),
        ("gene,sick,well\nZIB1,1520,3\nWUG3,0,12\n", "Raw counts need DESeq2"),
        ("gene,disease,logFC\nZIB1,rot,2\nZIB1,blight,3\n", "give it without rot="),
    ],
)
def test_wrong_results_are_refused(read, write, text, message):
    with pytest.raises(ValueError, match=message):
        read(differential_expression={"rot": write("results.csv", text)})


def test_a_row_of_totals_is_no_gene(read, write):
    with pytest.warns(UserWarning, match="totals"):
        data = read(expression=write("e.csv", "gene,leaf\nZIB1,25\nWUG3,3\nTotal,28\n"))
    assert data.side_info.expression.index.tolist() == ["ZIB1", "WUG3"]


def test_other_wrong_tables_are_refused(read, write):
    with pytest.raises(ValueError, match="Give it as DISEASE=r"):
        read(differential_expression=write("r.csv", "gene,logFC\nZIB1,2.5\n"))
    with pytest.raises(ValueError, match="matches no gene"):
        read(expression=write("e.csv", "gene,leaf\nNOPE1,25\nNOPE2,3\n"))
    with pytest.raises(ValueError, match="must give each gene a gene_id"):
        read(genes=write("g.gtf", gtf('note "{}"').replace("\tgene\t", "\texon\t")))


def test_an_adrenal_cancer_is_no_kidney_cancer(write):
    data = read_dataset(write("a.csv", "lncrna,disease\nZIB1,adrenocortical carcinoma\n"))
    assert data.count_links("disease", ["kidney cancer", "adrenal gland cancer"]).tolist() == [0, 1]
