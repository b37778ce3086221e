from sklnc.estimators._graphboost import GraphBoostClassifier
from sklnc.estimators._vghb import *
from sklnc.estimators._attention import *
from sklnc.estimators.baselines._degree import DegreeBaseline
from sklnc.estimators._vadlp import *
