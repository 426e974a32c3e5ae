import re
import subprocess
import sys

from tests.support import ROOT

# Each is renamed, and then given another parameter, before simkit looks.
TAMPER = """
from simkit.compiler import numba_internals
expected = numba_internals.EXPECTED
for (owner, name) in expected:
    for stand_in in (None, lambda other: None):
        numba_internals.EXPECTED = {(owner, name): expected[owner, name]}
        setattr(owner, name, stand_in)
        try:
            numba_internals._require_expected()
        except ImportError as error:
            print(name in str(error))
print(len(expected))
"""
RENAMED = """
from numba.np import arrayobj
del arrayobj.fix_integer_index
import simkit.compiler.lowering
"""


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)


def test_a_rename_in_numba_stops_the_compiler_and_is_named():
    failed = python(RENAMED)
    assert failed.returncode and re.search(r"Numba .* has no .*fix_integer_index", failed.stderr)


def test_whatever_is_replaced_is_checked():
    *refused, count = python(TAMPER).stdout.split()
    assert refused == ["True"] * 2 * int(count)
    source = (ROOT / "simkit" / "compiler" / "numba_internals.py").read_text(encoding="utf-8")
    assigned = re.findall(r"^([\w.]+)\.(\w+) = ", source, re.MULTILINE)
    assert assigned and all(f'({owner}, "{name}")' in source for owner, name in assigned)


def test_no_other_file_touches_numba_s_private_parts():
    private = re.compile(r"numba\.(core|np)\b|\.call_conv\b|\.fndesc\b|library\._")
    files = (ROOT / "simkit").rglob("*.py")
    touching = [file.name for file in files if private.search(file.read_text(encoding="utf-8"))]
    assert touching == ["numba_internals.py"]
