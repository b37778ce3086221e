"""Torch modules, and the one skorch base that trains them.

Importing this package loads torch, so estimators import it inside `fit`. Only `SeedTorch` is
meant for users; the other names are for the package's own estimators.
"""

# ruff: noqa: F401

from sklnc._skorch import SeedTorch
from sklnc.nets._attention import AttentionFusion, IndexedPairs
from sklnc.nets._autoencoders import ConvAutoencoderModule, VariationalAutoencoderModule
from sklnc.nets._lightgcn import LightGCN
from sklnc.nets._net import apply, train
from sklnc.nets._rivals import DenseAutoencoder, DualCNN, TwoTowers
from sklnc.nets._vgae import VGAE

__all__ = ["SeedTorch"]
