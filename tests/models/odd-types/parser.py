"""Finds the blue dot, and adds the defaults of `Sprite`."""

import json
import sys

for line in sys.stdin:
    screen = json.loads(line)
    reading = {
        "toBase": {"x": float(screen["grid"][10].index(9))},
        "big": 10**30,
        "array": [None, [3, True, "😀"]],
        "tree": {"node": ["leaf", -3, "leaf"]},
        "masks": ["end", "mk", {"other": [1]}],
        "long": list(range(100)),
    }
    tie = {"line": screen["line"], "digest": screen["digest"]}
    print(json.dumps({**tie, "reading": reading}))
