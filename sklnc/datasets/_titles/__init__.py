"""The genes and diseases that the title of a paper names."""

from sklnc.datasets._titles._mine import TitleReader, mine_titles

__all__ = ["TitleReader", "mine_titles"]
