import csv
import io

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from sklnc import shortlist
from sklnc.datasets import ReadLog
from sklnc.report import _workbook, read_predictions, to_csv, to_latex, to_markdown
from sklnc.report._tables import heads_of_lists

TABLE = pd.DataFrame(
    {"model": [r"a_b & 5% \x|<i>"], "auc": [0.91234], "auc_ci": [0.02], "p": [3.21e-8]}
)


def test_formulas_stay_text_and_ordinary_names_and_numbers_are_unchanged():
    names = ["=1+1", "+A", "-A", "@A", "NA", "A-1", "Wilt, Acute", "3'-rot", "<b>x</b>"]
    rows = list(csv.reader(io.StringIO(to_csv(pd.DataFrame({"name": names, "gain": -0.5})))))
    assert [row[0] for row in rows[1:]] == ["'=1+1", "'+A", "'-A", "'@A", *names[4:]]
    assert rows[1][1] == "-0.5"


@given(st.text("'=-a,\"", min_size=1))
def test_exported_names_read_back_exactly(tmp_path_factory, name):
    path = tmp_path_factory.mktemp("table") / "scores.csv"
    path.write_text(
        to_csv(
            pd.DataFrame(
                {"cv": "pair", "fold": 0, "lncrna": [name], "disease": "rot", "score": -0.5}
            )
        )
    )
    assert read_predictions(path, ReadLog()).iloc[0].tolist() == ["pair", 0, name, "rot", -0.5]


def test_latex_and_markdown_escape_names_and_join_intervals():
    assert (
        r"a\_b \& 5\% \textbackslash{}x\textbar{}\textless{}i\textgreater{}"
        r" & 0.912 $\pm$ 0.020 & 3.2e-08 \\" in to_latex(TABLE)
    )
    assert (
        to_markdown(TABLE).splitlines()[2]
        == r"| a_b \& 5% \\x\|\<i\> | " + "0.912 \u00b1 0.020 | 3.2e-08 |"
    )


def test_lists_that_are_too_long_are_all_cut_at_one_rank():
    lists = pd.DataFrame(
        {"disease": [*"aaaa", *"bb", *"cccc"], "rank": [1, 2, 3, 4, 1, 2, 1, 2, 3, 4]}
    )
    assert ["".join(heads_of_lists(lists, n)["disease"]) for n in (1, 7, 8, 10)] == [
        "abc",
        "aabbcc",
        "aaabbccc",
        "aaaabbcccc",
    ]


def test_known_links_that_do_not_fit_a_sheet_are_left_out_and_not_cut(small, monkeypatch):
    result = shortlist(small, top=1, model="degree")
    monkeypatch.setattr(_workbook, "_MAX_ROWS", 50)
    sheets = pd.read_excel(io.BytesIO(_workbook.rank_workbook(result)), None, engine="openpyxl")
    assert list(sheets) == ["Candidates", "Caveats", "Sources"]
    assert sheets["Caveats"]["caveat"].str.contains("too many for a sheet").any()
