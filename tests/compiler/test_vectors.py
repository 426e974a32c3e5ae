import numpy as np

from simkit.compiler.cache import compiled
from simkit.compiler.calling import call_entry
from simkit.compiler.hashing import digest
from tests import vector_program
from tests.support import ROOT


def test_compiled_vectors_agree_with_numpy():
    (entries,) = compiled(
        [vector_program.Program(digest([(ROOT / "tests" / "vector_program.py").read_bytes()]))]
    )
    for seed in range(20):
        given = np.random.default_rng(seed).integers(-(2**15), 2**15, 64, np.int16)
        given[32:36] = given[:4]
        ours, theirs = np.zeros((2, 64), np.int32)
        found = call_entry(entries["everything"], given.ctypes.data, ours.ctypes.data)
        assert found == vector_program.everything(given.ctypes.data, theirs.ctypes.data)
        assert ours.tolist() == theirs.tolist() and ours.any()
