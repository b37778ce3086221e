"""The arithmetic behind `GraphScores`."""

from sklnc.transformers._scores._pairs import PairScores

__all__ = ["PairScores"]
