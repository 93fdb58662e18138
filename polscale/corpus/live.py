"""Live R objects, in a Python session that runs R through rpy2."""

from pathlib import Path
from tempfile import TemporaryDirectory

from polscale.common.errors import needs_extra


def unwrap(source: object) -> object:
    """An rpy2 object in R's own format, which keeps everything. Others pass through."""
    if not type(source).__module__.startswith("rpy2."):
        return source
    with needs_extra("r"):
        from rpy2 import rinterface
    with TemporaryDirectory() as folder:  # rpy2 would hand over a raw vector byte by byte
        path = Path(folder, "object.rds")
        rinterface.baseenv["saveRDS"](source, str(path), compress=False)
        return path.read_bytes()
