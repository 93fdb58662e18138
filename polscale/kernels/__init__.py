"""The hot loops. Each takes and returns tensors: fused numba on a CPU, plain torch elsewhere."""
