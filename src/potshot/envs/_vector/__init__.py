"""Many Spacewar duels stepped at once in NumPy.

This is a second copy of those rules that a standard duel can meet. It does the same arithmetic in the same order, so
the two agree to the last bit, and tests/envs/test_vector_env.py fails if a change reaches only one of them.

Every array has the duel as its last axis, so that NumPy's inner loops are long.
"""
