import subprocess
import sys


def loaded_after(code):
    script = f"{code}\nimport sys\nprint(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    return set(done.stdout.split())


def test_the_package_and_the_help_load_no_scientific_library():
    loaded = loaded_after("from sklnc.cli import main; main(['rank', '--help'])")
    assert "click" in loaded
    assert not loaded & {"numpy", "pandas", "sklearn", "torch"}


def test_a_model_without_a_network_loads_no_torch():
    loaded = loaded_after(
        "from sklnc import datasets, estimators, evaluation, report\n"
        "estimators.GraphBoostClassifier().fit(*datasets.make_dataset(20, 10).pairs())"
    )
    assert not loaded & {"torch", "skorch", "snapml", "matplotlib", "imblearn"}
