"""`sklnc update` without a service. The tests of the download run it against their mock."""

from sklnc.cli import main


def test_offline_it_says_where_the_titles_belong(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("SKLNC_OFFLINE", "1")
    monkeypatch.setenv("SKLNC_DATA", str(tmp_path))
    assert main(["update"]) == 1
    message = capsys.readouterr().err
    assert message.startswith("Error: SKLNC_OFFLINE")
    assert str(tmp_path / "literature" / "papers.csv") in message
    assert not list(tmp_path.iterdir())
