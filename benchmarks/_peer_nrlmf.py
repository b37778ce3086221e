"""Fit bipartite_learn's NRLMF on saved inputs. It runs in that package's own environment."""

import sys
import time

import numpy as np
from bipartite_learn.matrix_factorization import NRLMFClassifier

inputs = np.load(sys.argv[1])
similarities, links, times = [inputs["lncrnas"], inputs["diseases"]], inputs["links"], []
for _ in range(3):
    start = time.perf_counter()
    model = NRLMFClassifier(random_state=0).fit(list(similarities), links)
    times.append(time.perf_counter() - start)
np.savez(sys.argv[1], lncrnas=model.U, diseases=model.V, seconds=np.median(times))
