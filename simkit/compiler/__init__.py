"""From rules to machine code: compiled in a process of its own, cached, loaded without Numba."""
