"""Finds the player."""

import json
import sys

for line in sys.stdin:
    screen = json.loads(line)
    pixels: list[int] = [colour for row in screen["grid"] for colour in row]
    y, x = divmod(pixels.index(9), 64)
    tie = {"line": screen["line"], "digest": screen["digest"]}
    print(json.dumps({**tie, "reading": {"x": x // 4, "y": y // 4}}))
