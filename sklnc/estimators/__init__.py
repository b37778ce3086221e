"""Classifiers.

All take pairs of names, but for `NewtonBoostingClassifier` and `AttentionFusionClassifier`,
which take features. To write your own, see `sklnc.estimators.base`.
"""

from sklnc.estimators._attention import AttentionFusionClassifier
from sklnc.estimators._graphboost import GraphBoostClassifier
from sklnc.estimators._newton import NewtonBoostingClassifier
from sklnc.estimators._pair import PairClassifier
from sklnc.estimators._vadlp import VADLPClassifier
from sklnc.estimators._vghb import VGHBClassifier
from sklnc.estimators.baselines._cnnlda import CNNLDAClassifier
from sklnc.estimators.baselines._degree import DegreeBaseline
from sklnc.estimators.baselines._hierarchy import HierarchyBaseline
from sklnc.estimators.baselines._ipcarf import IPCARFClassifier
from sklnc.estimators.baselines._ldap import LDAPClassifier
from sklnc.estimators.baselines._ldasr import LDASRClassifier
from sklnc.estimators.baselines._ldnfsgb import LDNFSGBClassifier
from sklnc.estimators.baselines._lightgcn import LightGCNClassifier
from sklnc.estimators.baselines._mflda import MFLDAClassifier
from sklnc.estimators.baselines._nrlmf import NRLMFClassifier
from sklnc.estimators.baselines._ping import PingClassifier
from sklnc.estimators.baselines._sdlda import SDLDAClassifier
from sklnc.estimators.baselines._selmfdf import SelMFDFClassifier
from sklnc.estimators.baselines._simclda import SIMCLDAClassifier

__all__ = [
    "AttentionFusionClassifier",
    "CNNLDAClassifier",
    "DegreeBaseline",
    "GraphBoostClassifier",
    "HierarchyBaseline",
    "IPCARFClassifier",
    "LDAPClassifier",
    "LDASRClassifier",
    "LDNFSGBClassifier",
    "LightGCNClassifier",
    "MFLDAClassifier",
    "NRLMFClassifier",
    "NewtonBoostingClassifier",
    "PairClassifier",
    "PingClassifier",
    "SDLDAClassifier",
    "SIMCLDAClassifier",
    "SelMFDFClassifier",
    "VADLPClassifier",
    "VGHBClassifier",
]
