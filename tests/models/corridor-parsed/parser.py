"""Finds the blue dot."""

import json
import sys

for line in sys.stdin:
    screen = json.loads(line)
    x: int = screen["grid"][10].index(9)
    reading = {
        "dot": [x, 10],
        "offset": x - 2,
        "started": x != 0,
        "note": '" -/\n#exit \\ é',
        "behind": list(range(x)),
        "previous": x - 1 if x else None,
        "place": {"floor": {"steps": x}} if x else "wall",
    }
    tie = {"line": screen["line"], "digest": screen["digest"]}
    print(json.dumps({**tie, "reading": reading}))
