"""The line that the MEM switch shows."""

import sys


def memory_use() -> str:
    if sys.platform == "win32":
        return f"Memory: {sys.getallocatedblocks():,} blocks"
    import resource

    bytes_a_unit = 1 if sys.platform == "darwin" else 1024
    return f"Memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_a_unit // 2**20} MB at most"
