"""Refusing work that cannot fit in memory, before it starts."""

from pathlib import Path

from polscale.common.errors import PolscaleError

SMALL_JOB = 1e9
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def usable_memory() -> int:
    """The machine's or its container's, less what this process holds."""
    import psutil

    limits = [psutil.virtual_memory().total]
    for path in map(Path, _CONTAINER_LIMITS):
        if path.exists() and (text := path.read_text().strip()).isdecimal():
            limits.append(int(text))
    return int(min(limits) - psutil.Process().memory_info().rss)


def too_large(needed: float, usable: float, job: str, remedy: str) -> PolscaleError:
    return PolscaleError(
        f"{job} needs about {needed / 1e9:,.1f} GB of memory, and {usable / 1e9:.1f} GB is "
        f"available. {remedy}"
    )


def require_memory(needed: float, job: str, remedy: str = "Use a larger machine.") -> None:
    if needed > SMALL_JOB and needed > (usable := usable_memory()):
        raise too_large(needed, usable, job, remedy)
