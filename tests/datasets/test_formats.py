"""GCT, GTF and GFF3, packed files, and other forms that public downloads take."""

import bz2
import gzip
import hashlib

import pytest

from sklnc.datasets import ReadLog, read_dataset
from sklnc.datasets._tables import File, LinkOptions, gene_lines, read_expression, read_genes

ZIB, WUG = "ENSG00000999901", "ENSG00000999902"
GCT = f"#1.2\n2\t2\nName\tDescription\tleaf\troot\n{ZIB}.5\tZIB1\t50\t3\n{WUG}.7\tWUG2\t40\t60\n"


@pytest.fixture
def expression(write):
    def read(text, name="levels.txt"):
        return read_expression(File(write(name, text), ReadLog()), [], LinkOptions())

    return read


@pytest.fixture
def annotation(write):
    def read(lines, header=""):
        text = "".join(
            f"chr1\tX\t{kind}\t{start}\t{end}\t.\t+\t.\t{about}\n"
            for kind, start, end, about in lines
        )
        file = File(write("genes.gtf", header + text), ReadLog(), sift=gene_lines)
        return read_genes(file, [], LinkOptions())

    return read


@pytest.mark.parametrize(
    "text",
    [
        GCT,
        GCT.replace("2\t2", "3\t2") + f"{WUG}.7_PAR_Y\tWUG2\t0\t0\n",
        "#1.3\n2\t2\t3\t1\nid\tName\tDescription\tsize\tleaf\troot\nage\tna\tna\tna\t7\t9\n"
        f"0\t{ZIB}.5\tZIB1\t900\t50\t3\n1\t{WUG}.7\tWUG2\t800\t40\t60\n",
        f"id,Name,Description,leaf,root\n0,{ZIB},ZIB1,50,3\n1,{WUG},WUG2,40,60\n",
        f"key,leaf,root,\n{ZIB},50,3,ZIB1\n{WUG},40,60,WUG2\n",
    ],
)
def test_only_samples_are_read_as_samples(expression, text):
    assert expression(text).to_dict("list") == {
        "gene": ["ZIB1", "WUG2"],
        "ensembl_id": [ZIB, WUG],
        "other_id": ["", ""],
        "leaf": [50, 40],
        "root": [3, 60],
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GCT.replace("2\t2", "900\t2"), "promises 900 genes x 2 samples, but it has 2 x 2"),
        (GCT.replace("2\t2", "2\t3"), "2 genes x 3 samples"),
        (GCT.removesuffix("\t60\n"), "row 5: the row breaks off"),
        (GCT.replace("2\t2\n", ""), "size in the second line"),
    ],
)
def test_a_gct_must_fit_its_size_line(expression, text, cause):
    with pytest.raises(ValueError, match=cause):
        expression(text)


def test_thousands_are_not_taken_for_decimals(expression):
    with pytest.raises(ValueError, match="row 2: the comma in '1,520'"):
        expression("gene\tleaf\nZIB1\t1,520\nWUG2\t40\n")


@pytest.mark.parametrize(
    ("name", "titles", "unit", "n_samples"),
    [
        ("gene_median_tpm.txt", "leaf,root", "TPM", 2),
        ("norm_counts_FPKM.txt", "leaf,root", "FPKM", 2),
        ("log2CPM.txt", "leaf,root", "log2 CPM", 2),
        ("normal_raw_counts.txt", "leaf,root", "counts", 2),
        ("levels.txt", "expected_count,TPM", "TPM", 1),
        ("accounts.txt", "leaf,root", "", 2),
    ],
)
def test_the_unit_is_said_where_it_is_stated(expression, name, titles, unit, n_samples):
    table = expression(f"GeneID,{titles}\n91,50,3\n95,40,60\n", name)
    assert (table.attrs["unit"], table.shape[1] - 3) == (unit, n_samples)
    assert table["other_id"].tolist() == ["Entrez:91", "Entrez:95"]


@pytest.mark.parametrize("kind", ["transcript", "exon"])
def test_genes_without_a_line_span_their_parts(annotation, kind):
    zib, frop = 'gene_id "ZIB1";', 'gene_id "FROP";'
    lines = [(kind, 900, 1200, zib), (kind, 80, 950, zib), (kind, 5, 9, frop), ("CDS", 6, 8, frop)]
    genes = annotation(lines).fillna({"biotype": ""})
    assert genes[["gene", "start", "end", "biotype"]].to_numpy().tolist() == [
        ["ZIB1", 80, 1200, ""],
        ["FROP", 5, 9, "protein_coding"],
    ]


def test_lift37_ids_and_gff3_escapes(annotation):
    lines = [("gene", 1, 9, f"gene_id={ZIB}.11_14;gene_type=lncRNA;gene_name=ZIB1%2C2")]
    assert annotation(lines).loc[0, ["ensembl_id", "gene"]].tolist() == [ZIB, "ZIB1,2"]


@pytest.mark.parametrize(
    ("header", "assembly"),
    [
        ("##description: the human genome (GRCh38), version 99\n", "GRCh38"),
        ("##description: the human genome (GRCh38), mapped to GRCh37 with a tool\n", "GRCh37"),
        ("#!genome-build GRCh37.p13\n#!genome-version GRCh37\n", "GRCh37"),
        ("", ""),
    ],
)
def test_the_assembly_is_what_the_header_says(annotation, header, assembly):
    lines = [("gene", 1, 9, 'gene_id "GRCh38"; gene_type "lncRNA";')]
    assert annotation(lines, header)["assembly"].tolist() == [assembly]


@pytest.mark.parametrize("pack", [gzip.compress, lambda content: bz2.compress(content, 1)])
def test_the_checksum_is_that_of_the_packed_file(tmp_path, pack):
    (path := tmp_path / "levels").write_bytes(packed := pack(GCT.encode()))
    assert File(path, log := ReadLog()).text == GCT
    assert log.checksums == {str(path): hashlib.sha256(packed).hexdigest()}


def test_a_semicolon_inside_a_doi_parts_no_papers(write):
    doi = "10.9999/(sici)9999-0000(19990101)80:1<1::aid-zib1>3.0.co;2-5"
    links = write("links.tsv", f"lncrna\tdisease\tpmid\nZIB1\trot\t{doi.upper()}; 10.9999/wug\n")
    assert read_dataset(links, names_as_typed=True).evidence["pmid"].tolist() == [
        doi,
        "10.9999/wug",
    ]


def test_a_matrix_beside_other_text_is_read_by_its_named_column(write):
    text = ",ID,seqs,cancer,snark pox\n0,NR_901.1,ACGT,0,1\n1,NR_902.1,AGGT,1,0\n"
    data = read_dataset(write("m.csv", text), lncrna_column="ID", names_as_typed=True)
    links = data.associations.to_numpy().tolist()
    assert links == [["NR_901.1", "snark pox"], ["NR_902.1", "cancer"]]
    text = "ID,seqs,kind,cancer\nNR_901.1,ACGT,a,0\nNR_902.1,AGGT,b,1\n"
    with pytest.raises(ValueError, match="seems to be a matrix"):
        read_dataset(write("m.csv", text), lncrna_column="ID")
