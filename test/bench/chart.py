#!/usr/bin/env python3
"""Draws the speed-ups over Thrust in the GPU benchmark's CSV, from standard input, as an SVG."""

import csv
import sys
from html import escape

ROW = 24
LEFT = 350
BARS = 360
TOP = 40


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def chart(card: str, rows: list[dict[str, str]]) -> str:
    rows = sorted(rows, key=lambda row: -float(row["x_thrust"]))
    scale = BARS / float(rows[0]["x_thrust"])
    bottom = TOP + ROW * len(rows)
    parts = [text(10, 22, f"Times as fast as Thrust, on an {card}")]
    for number, row in enumerate(rows):
        y = TOP + ROW * number
        length = scale * float(row["x_thrust"])
        parts += [
            text(LEFT - 8, y + 14, row["job"], "end"),
            f'<rect x="{LEFT}" y="{y}" width="{length:.0f}" height="18" fill="#2a78b8"/>',
            text(LEFT + length + 6, y + 14, f"{float(row['x_thrust']):.1f}×"),
        ]
    parts += [
        f'<path d="M{LEFT + scale:.0f} {TOP - 4}V{bottom}" stroke="#111" stroke-dasharray="3"/>',
        text(LEFT + scale, bottom + 14, "Thrust", "middle"),
    ]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + BARS + 60}"'
            f' height="{bottom + 24}" font-family="sans-serif" font-size="13">',
            '<rect width="100%" height="100%" fill="#fff"/>',
            *parts,
            "</svg>",
        ]
    )


def main() -> None:
    heading, *table = sys.stdin.read().splitlines() or [""]
    rows = [row for row in csv.DictReader(table) if row.get("x_thrust")]
    if not rows:
        sys.exit("chart.py: give it the output of `bench --csv`, with rows that time Thrust")
    print(chart(heading.removeprefix("# ").split(",")[0], rows))


if __name__ == "__main__":
    main()
