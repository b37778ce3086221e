"""Side tables and the names that they resolve. The genes and diseases are invented."""

import pytest

from sklnc.datasets import read_dataset, read_reports
from sklnc.datasets._names import mirna_key

HGNC = (
    "hgnc_id\tsymbol\tname\talias_symbol\tprev_symbol\n"
    'HGNC:1\tZIB2B-AS1\tone\t"ANZIB|TWIN"\t\n'
    'HGNC:2\tWUGOR\ttwo\t"TWIN|DAX1"\tLINC90152\n'
    "HGNC:3\tDAX1\tthree\t\t\n"
)
OBO = """format-version: 1.2

[Term]
id: TOY:1
name: rot

[Term]
id: TOY:2
name: leaf rot
alt_id: TOY:20
synonym: "foliar decay" EXACT []
synonym: "spots" EXACT []
synonym: "green trouble" RELATED []
is_a: TOY:1 ! rot
[Term]
id: TOY:3
name: wilt
synonym: "spots" EXACT []

[Term]
id: TOY:4
name: old leaf rot
is_obsolete: true
replaced_by: TOY:2

[Term]
id: TOY:5
name: Foliar Decay
is_obsolete: true

[Typedef]
id: part_of
name: part_of
"""


@pytest.fixture
def read(write):
    def read(lncrnas="A", diseases="rot", **tables):
        rows = [f"{a}\t{b}\n" for a in lncrnas.split(";") for b in diseases.split(";")]
        paths = {name: write(f"{name}.txt", text) for name, text in tables.items()}
        return read_dataset(write("links.tsv", "lncrna\tdisease\n" + "".join(rows)), **paths)

    return read


def events(data, event):
    table = data.log.to_frame()
    return set(table.loc[(table["event"] == event) & ~table["source"].str.match("MONDO"), "name"])


def edges(data):
    return set(map(tuple, data.side_info.disease_hierarchy.to_numpy()))


def test_aliases_become_approved_symbols_and_nothing_is_guessed(read):
    data = read("anzib;LINC90152;wugor;TWIN;DAX1;ZIB2B-AS10;LINC901152", gene_aliases=HGNC)
    assert set(data.lncrnas) == {"ZIB2B-AS1", "WUGOR", "TWIN", "DAX1", "ZIB2B-AS10", "LINC901152"}
    assert events(data, "merged") == {"anzib", "LINC90152", "wugor"}
    assert events(data, "ambiguous") == {"TWIN", "DAX1"}
    assert events(data, "unmatched") == {"ZIB2B-AS10", "LINC901152"}
    assert data.find("lncrna", ["Anzib", "HGNC:2"]) == ["ZIB2B-AS1", "WUGOR"]


@pytest.mark.parametrize(
    "name", ["TOY:2", "toy:20", "TOY:4", "TOY:5", "old leaf rot", "Foliar Decay"]
)
def test_ids_and_synonyms_resolve_to_the_live_term(read, name):
    data = read(diseases=f"{name};wilt", disease_hierarchy=OBO)
    assert data.diseases.tolist() == ["leaf rot", "wilt"]
    assert edges(data) == {("leaf rot", "rot")}


def test_ambiguous_and_inexact_synonyms_are_left_alone(read):
    data = read(
        diseases="Leaf Rot;spots;green trouble", disease_hierarchy=OBO.replace("\n", "\r\n")
    )
    assert data.diseases.tolist() == ["green trouble", "Leaf Rot", "spots"]
    assert events(data, "ambiguous") == {"spots"}
    assert edges(data) == {("Leaf Rot", "rot")}


def test_the_users_synonyms_come_before_the_ontology(read):
    data = read(
        diseases="FD;leaf rot",
        disease_hierarchy=OBO,
        disease_synonyms="synonym,disease\nfd,foliar decay\n",
    )
    assert data.diseases.tolist() == ["leaf rot"]


@pytest.mark.parametrize(
    "text",
    [
        "disease,tree_number\nRot,C01\nLeaf Rot,C01.100.200\nScab,C02.5\n",
        "Rot;C01\nLeaf Rot;C01.100.200\nScab;C02.5\n",
        "C01\tRot\nC01.100\t.200     Leaf Rot\nC02.5\tScab\n",
    ],
)
def test_mesh_tree_numbers(read, text):
    assert edges(read(diseases="leaf rot", disease_hierarchy=text)) == {
        ("leaf rot", "C01.100"),
        ("C01.100", "Rot"),
    }


def test_mirna_keys():
    assert {
        mirna_key(name)
        for name in ("hsa-miR-16-5p", "hsa-mir-16-1", "mir16", "Hsa-mir-16*", "miR-16")
    } == {"mir16"}
    assert mirna_key("MIR125B1") == mirna_key("hsa-miR-125b") != mirna_key("MIR125A")
    assert mirna_key("MIRLET7A1") == mirna_key("hsa-let-7a-5p")
    distinct = ["hsa-mir-1-1", "mir11", "mir-200a", "mir-200b", "mmu-mir-11", "hsa-let-7a-5p"]
    assert len({mirna_key(name) for name in distinct}) == len(distinct)


def test_starbase_and_hmdd_meet_on_their_keys_and_report_their_overlap(read):
    data = read(
        "A;B",
        lncrna_mirna="name\tmirAccession\tgeneName\ttargetSites\nhsa-miR-9016-5p\tM1\ta\t1\nhsa-miR-9017\tM2\tZ\t1\n",
        mirna_disease="category,mir,disease,pmid,description\nx,hsa-mir-9016-1,Rot,31,text\n",
    )
    assert data.side_info.lncrna_mirna.to_numpy().tolist() == [["A", "mir9016"], ["Z", "mir9017"]]
    assert data.side_info.mirna_disease.to_numpy().tolist() == [["mir9016", "rot"]]
    assert data.lncrnas.tolist() == ["A", "B"]
    assert "lncrna_mirna.txt: covers 1 of the 2 lncRNAs of the links" in data.log.summary
    assert events(data, "unmatched") == {"B", "Z", "mir9017"}


def test_fasta_adds_candidates_and_keeps_the_longest_sequence(read):
    data = read(lncrna_sequences=">a NR_1\nacg\ntt\n>A\nAC\n>T1|G1|-|-|NEW-201|NEW|4|\nGGCC\n")
    assert dict(data.side_info.lncrna_sequences.to_numpy()) == {"A": "ACGTT", "NEW": "GGCC"}
    assert data.lncrnas.tolist() == ["A", "NEW"]


@pytest.mark.parametrize(
    "text",
    [
        "Disease\nrot\nWilt, Acute\n",
        'rot\n"Wilt, Acute"\n',
        "Wilt, Acute\nrot\n",
        "id;disease\n1;Wilt, Acute\n",
    ],
)
def test_name_lists_with_or_without_a_header(write, text):
    data = read_dataset(
        write("links.csv", "lncrna,disease\nA,rot\n"), diseases=write("list.txt", text)
    )
    assert data.diseases.tolist() == ["rot", "Wilt, Acute"]


def test_a_similarity_with_decimal_commas_and_other_case(read):
    data = read(diseases="rot;wilt", disease_similarity=";ROT;wilt\nrot;1;0,25\nWilt;0,25;1\n")
    assert data.side_info.disease_similarity.loc["rot", "wilt"] == 0.25


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"lncrna_mirna": "lncrna,mirna\nZ,mir1\n"}, "shares no name.*has 'Z'; the links have 'A'"),
        ({"disease_hierarchy": "child,parent\nrot,ill\nill,Rot\n"}, "cycle through 'ill', 'rot'"),
        ({"disease_similarity": ",rot,wilt\nrot,1,0\n"}, "square.*'wilt'"),
        ({"disease_similarity": ",rot,wilt\nrot,1,0\nwilt,,1\n"}, "NaN.*'wilt'"),
        ({"disease_similarity": ",rot,wilt\nrot,0,0.9\nwilt,0.9,0\n"}, "distances"),
        ({"disease_similarity": "1,0.5\n0.5,1\n"}, "no disease names.*--diseases"),
        ({"lncrna_sequences": ">A\n"}, "record 1 lacks"),
        ({"gene_aliases": "symbol,x\nA,1\n"}, "alias_symbol"),
        ({"disease_hierarchy": "a,b\nrot,ill\n"}, "child, parent"),
    ],
)
def test_bad_side_tables_name_the_cause(read, tables, cause):
    with pytest.raises(ValueError, match=cause):
        read(**tables)


def test_other_databases_are_read_under_the_same_names(read, write):
    data = read("WUGOR", "leaf rot", gene_aliases=HGNC, disease_hierarchy=OBO)
    other = write("other.csv", "lncrna,disease,pmid\nlinc90152,foliar decay,5\nSTRANGER,rot,6\n")
    assert read_reports(other, data)[["lncrna", "disease", "pmid"]].to_numpy().tolist() == [
        ["WUGOR", "leaf rot", "5"],
        ["STRANGER", "rot", "6"],
    ]
    assert "STRANGER" in events(data, "unmatched")


def test_obo_escapes_blank_lines_conditions_and_chains_of_heirs(read):
    obo = (
        "[Term]\nid: TOY:1\nname: rot\n\n"
        "[Term]\nid: TOY:2\nname: rot\\, dry\n\nis_a: TOY:1\n"
        'is_a: TOY:3 {gci_relation="part_of", gci_filler="TOY:9"} ! wilt\n'
        "[Term]\nid: TOY:3\nname: wilt\n"
        "[Term]\nid: TOY:4\nname: obsolete droop\nis_obsolete: true\nreplaced_by: TOY:5\n"
        "[Term]\nid: TOY:5\nname: obsolete sag\nis_obsolete: true\nreplaced_by: TOY:3\n"
    )
    data = read(diseases="TOY:2;droop;sag", disease_hierarchy=obo)
    assert data.diseases.tolist() == ["rot, dry", "wilt"]
    assert edges(data) == {("rot, dry", "rot")}


def test_only_an_lncrna_takes_in_its_aliases_and_withdrawn_rows_count_for_nothing(read):
    hgnc = (
        "symbol\tlocus_type\tstatus\talias_symbol\tensembl_gene_id\n"
        "ZIB1\tRNA, long non-coding\tApproved\tBOTH|OLD|PROT2\tENSG00000999901\n"
        "PROT1\tgene with protein product\tApproved\tBOTH|CODING\t\n"
        "PROT2\tgene with protein product\tApproved\t\t\n"
        "OLD\tRNA, long non-coding\tEntry Withdrawn\tGONE\t\n"
    )
    data = read("BOTH;OLD;PROT2;ENSG00000999901.4;lncRNA-ZIB1;CODING;GONE", gene_aliases=hgnc)
    assert data.lncrnas.tolist() == ["CODING", "GONE", "ZIB1"]
    assert events(data, "ambiguous") == {"CODING"}


def test_genes_merge_without_a_table_only_where_that_is_certain(read):
    data = read("lncRNA-ZIB;ZIB;LncRNA ZIB;lnc-ZIB;ENSG00000999901.4;ENSG00000999901;AC9.1;AC9.2")
    assert len(data.lncrnas) == 5


@pytest.mark.parametrize(
    "text",
    [
        "lncrna,mirna,Species name,label\nA,miR-9001; miR-9002,human,1\nB,miR-9001,mouse,1\n"
        "B,miR-9002,human,0\n",
        ",A,B\nhsa-mir-9001,1,0\nhsa-mir-9002,1,0\n".replace("A,B", "lncRNA-A,ZIB2"),
        "lncrna,hsa-mir-9001,hsa-mir-9002\nA,1,1\nB,0,0\n",
        "miRNA,A,B\nmir9001,1,0\nmir9002,1,0\n",
    ],
)
def test_mirna_tables_are_read_like_the_links(read, text):
    table = read("A;B", lncrna_mirna=text).side_info.lncrna_mirna
    assert table.to_numpy().tolist() == [["A", "mir9001"], ["A", "mir9002"]]


def test_the_similarities_of_synonyms_are_averaged(read):
    text = ",FD,leaf rot,wilt\nFD,1,1,0.2\nleaf rot,1,1,0.4\nwilt,0.2,0.4,1\n"
    data = read(
        diseases="FD;wilt", disease_similarity=text, disease_synonyms="synonym,disease\nFD,leaf rot"
    )
    assert data.side_info.disease_similarity.loc["leaf rot", "wilt"] == pytest.approx(0.3)
