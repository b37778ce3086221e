"""Which gene a name means, and which genes are offered."""

import numpy as np
import pandas as pd
import pytest

from sklnc import shortlist
from sklnc.cli import main
from sklnc.datasets import fetch_human, read_dataset, read_gene_list
from sklnc.estimators import DegreeBaseline
from sklnc.evaluation import make_model
from sklnc.ranking import known_facts, rank_candidates
from sklnc.transformers import GraphScores

UNNAMED, UNMEASURED = "ENSG00000999009", "ENSG00000999010"


def offered(data, disease="breast cancer", **options):
    model = DegreeBaseline().fit(*data.pairs())
    return rank_candidates(model, data, disease=disease, top=100, **options).set_index("lncrna")


def facts(data, gene):
    return known_facts(data, lncrna=gene).set_index("fact")["value"]


@pytest.mark.parametrize(
    ("typed", "gene"),
    [
        ("ENSG00000999013.5", "WUG3"),
        ("ENSG00000999003", "WUG3"),  # retired
        ("ENSG00000999002.11_14", "FROP-DT"),
        ("ENST00000999501.2", "FROP-DT"),
        ("FROP-DT-201", "FROP-DT"),
        ("XX-2.1", "FROP-DT"),
        ("AC999002.1", "FROP-DT"),
        ("FROP.DT", "FROP-DT"),
        ("c99orf1", "ZIB1"),
        ("ANZIB", "ZIB1"),
        ("LOC999010", UNMEASURED),
        ("AC999009.1", UNNAMED),
        ("NEWZ1", "NEWZ1"),
    ],
)
def test_a_row_may_name_its_gene_in_any_way(human, typed, gene):
    rows = read_gene_list([typed, "QUOB55"], human, disease="breast cancer").genes
    assert rows.loc[0, ["gene", "status"]].tolist() == [gene, "candidate"]


def test_a_table_may_have_bare_entrez_ids(human, write):
    table = write("de.csv", "ENTREZID,logFC\n999002,2\n999010,1\n999004,3\n")
    rows = read_gene_list(table, human, disease="breast cancer").genes
    assert rows["gene"].tolist() == ["FROP-DT", UNMEASURED, "FROP"]
    assert rows["status"].tolist() == ["candidate", "candidate", "not an lncRNA"]


def test_a_probe_counts_for_its_only_lncrna_and_what_is_not_recognised_has_a_note(human):
    typed = ["FROP///WUG3", "WUG3 /// FROP", "WUG3///ZIB1", "XX-8.1", "NOPE1", "ENSG00000111111"]
    rows = read_gene_list(typed, human, disease="breast cancer").genes
    assert rows["gene"][:2].tolist() == ["WUG3", "WUG3"]
    assert rows["status"][2:].eq("not recognised").all()
    assert rows["note"].str.len().gt(0).all()


@pytest.mark.parametrize("typed", [["Zib1", "Wug3"], ["ENSMUSG00000999001", "ENSMUSG00000999003"]])
def test_a_mouse_is_no_human(human, typed):
    with pytest.raises(ValueError, match="has mouse genes"):
        read_gene_list(typed, human, disease="asthma")


def test_a_link_under_a_clone_name_makes_its_gene_studied(human):
    assert UNNAMED not in human.unstudied
    assert UNNAMED not in offered(human, "psoriasis").index


def test_an_isoform_is_its_gene_and_not_the_small_rna_of_that_name(human):
    assert "ZIB1" not in offered(human, "osteoarthritis").index


def test_what_is_coding_today_is_not_offered_unless_it_is_a_reported_lncrna_with_a_peptide(human):
    genes = offered(human).index
    assert genes.intersection(["FROP", "GLOP1", "PEPZ1", "PEPZ2"]).tolist() == ["PEPZ1"]
    rows = read_gene_list(["GLOP1", "PEPZ1", "PEPZ2"], human, disease="breast cancer").genes
    assert rows["status"].tolist() == ["not an lncRNA", "candidate", "not an lncRNA"]


def test_a_question_about_a_coding_gene_is_told_so(human):
    (note,) = shortlist(human, lncrna="GLOP1", model="degree").notes.values()
    assert "It is listed as: gene with protein product." in note.opening
    with pytest.raises(ValueError, match="It is listed as: gene with protein"):
        shortlist(human, lncrna="FROP", model="degree")


def test_a_list_of_symbols_without_kinds_adds_no_candidate(write):
    aliases = write("hgnc.csv", "symbol,alias_symbol\nZIB1,ANZIB\nFROP,\nGLOP1,\n")
    data = read_dataset(write("a.csv", "lncrna,disease\nANZIB,rot\n"), gene_aliases=aliases)
    assert data.lncrnas.tolist() == ["ZIB1"]


def test_a_position_has_its_assembly_and_a_level_its_unit(human):
    text = " | ".join(facts(human, "FROP-DT"))
    assert "200,038" in text
    assert "GRCh38" in text
    assert "TPM" in text
    assert "GRCh3" not in " | ".join(facts(human, "NEWZ1"))


def test_a_gene_that_no_table_measured_is_neither_low_nor_unchanged(human):
    rows = offered(human, "hepatocellular carcinoma").eq("not measured")
    assert rows.columns[rows.loc[UNMEASURED]].tolist() == ["fold_change", "highest_in"]
    assert not rows.loc[UNNAMED].any()


def test_a_gene_that_was_never_measured_can_come_first_on_the_users_table(human):
    genes = [UNMEASURED, *(f"QUOB{number}" for number in range(41, 58))]
    table = pd.DataFrame({"log2FoldChange": [8] + [0.1] * 17, "padj": [0] + [0.9] * 17}, genes)
    assert shortlist(human, "glioma", among=table).candidates["lncrna"][0] == UNMEASURED


def test_the_past_has_the_genes_and_kinds_of_the_old_annotation(human):
    genes = offered(human.until(2016)).index
    assert {"GLOP1", "PEPZ2", "ENSG00000999008"} <= set(genes)
    assert not {"NEWZ1", UNMEASURED} & set(genes)


def test_the_model_that_ships_reads_no_name_of_today(human):
    read_names = make_model("graphboost", human).get_params()["graph_scores__read_names"]

    def scores(data, names):
        part = GraphScores(side_info=data.side_info, read_names=read_names)
        pairs = pd.DataFrame({"lncrna": names, "disease": "glioma"})
        return part.fit(*data.pairs()).transform(pairs)

    names = {name: f"{name}-0123.4" for name in ("FROP-DT", "NEWZ1", "WUG3", "ZIB1")}
    renamed = human.with_genes_renamed(names)
    np.testing.assert_allclose(scores(human, [*names]), scores(renamed, [*names.values()]))


def test_the_users_files_merge_with_the_public_ones(write):
    data = fetch_human(
        associations=write("mine.csv", "lncrna,disease\nGLIM7,asthma\n"),
        differential_expression={"asthma": write("de.csv", "gene,logFC\nFROP-DT,-3\n")},
    )
    assert "GLIM7" in data.lncrnas
    assert data.side_info.lncrna_features.loc["FROP-DT"].tolist() == [1, 0]
    assert [offered(data, d).loc["FROP-DT", "fold_change"] for d in ("liver cancer", "asthma")] == [
        "up 4.0-fold (borrowed from hepatocellular carcinoma, GEPIA2, TCGA-LIHC)",
        "down 8.0-fold (de.csv)",
    ]


def test_the_options_of_a_result_table_reach_the_command_and_python(human, write, tmp_path):
    text = "gene,cluster,avg_logFC,p_val_adj\nWUG3,a,0.693,0.01\nWUG3,b,2,0.01\nNEWZ1,a,-0.7,0.01\n"
    table = write("markers.csv", text)
    words = ["rank", "--dataset", "human", "--disease", "glioma", "--model", "degree"]
    words += ["--among", str(table), "--out", str(tmp_path / "out")]
    assert main(words) != 0
    assert main([*words, "--group", "a", "--positive-in", "control", "--log-base", "e"]) == 0
    options = {"group": "a", "positive_in": "control", "log_base": "e"}
    result = shortlist(human, "glioma", among=table, model="degree", **options)
    for rows in (pd.read_csv(tmp_path / "out" / "candidates.csv"), result.candidates):
        assert rows.set_index("lncrna").loc["WUG3", "fold_change"].startswith("down 2.0-fold")
