"""The command line's name for each estimator. It imports nothing, to keep `--help` quick."""

#: What every evaluation sets the models against.
BASELINES = "degree", "hierarchy"

MODELS = {
    "graphboost": "GraphBoostClassifier",
    "vghb": "VGHBClassifier",
    "vadlp": "VADLPClassifier",
    "degree": "DegreeBaseline",
    "hierarchy": "HierarchyBaseline",
    "sdlda": "SDLDAClassifier",
    "ldnfsgb": "LDNFSGBClassifier",
    "ipcarf": "IPCARFClassifier",
    "ldasr": "LDASRClassifier",
    "cnnlda": "CNNLDAClassifier",
    "ping": "PingClassifier",
    "simclda": "SIMCLDAClassifier",
    "ldap": "LDAPClassifier",
    "mflda": "MFLDAClassifier",
    "selmfdf": "SelMFDFClassifier",
    "nrlmf": "NRLMFClassifier",
    "lightgcn": "LightGCNClassifier",
}
