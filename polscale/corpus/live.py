"""Live R objects, in a Python session that runs R through rpy2."""

from polscale.common.errors import needs_extra


def unwrap(source: object) -> object:
    """An rpy2 object in R's own format, which keeps everything. Others pass through."""
    if not type(source).__module__.startswith("rpy2."):
        return source
    with needs_extra("r"):
        from rpy2 import rinterface
    return bytes(rinterface.baseenv["serialize"](source, rinterface.NULL).memoryview())
