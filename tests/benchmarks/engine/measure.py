"""Time one row or peer in this process, which is fresh, so every cache is cold. Prints JSON.

The name comes in the environment, which is the one way in that CPython and Pyodide share.
"""

import json
import os
import sys
import time

if sys.platform == "emscripten":
    import js
    import pyodide_js

    sys.dont_write_bytecode = True
    sys.path[:0] = ["/work/py", "/work"]
    name, clock = js.process.env.NOUGHTS_MEASURE, time.perf_counter

    def peak_bytes():
        return pyodide_js._module.HEAP8.length  # WebAssembly's memory never shrinks.
else:
    import resource

    name, clock = os.environ["NOUGHTS_MEASURE"], time.process_time

    def peak_bytes():
        unit = 1 if sys.platform == "darwin" else 1024
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


from tests.benchmarks.engine.peers import PEERS
from tests.benchmarks.engine.rows import ROWS

work = ROWS[name].work if name in ROWS else PEERS[name]()
began = clock()
answer = work()
print(json.dumps({"seconds": clock() - began, "megabytes": peak_bytes() / 1e6, "answer": answer}))
