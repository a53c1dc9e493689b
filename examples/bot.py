"""A bot on `sapper play --json`. It knows the two basic rules, and asks for a hint when they run out.

Run it with: python examples/bot.py [LEVEL] [SEED]
"""

import json
import subprocess
import sys
from string import ascii_uppercase

COLUMNS = [first + last for first in ("", *ascii_uppercase) for last in ascii_uppercase]


def basic_move(rows: list[str]) -> str | None:
    cells = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    for (x, y), symbol in cells.items():
        around = [(x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
        closed = [f"{COLUMNS[a]}{b + 1}" for a, b in around if cells.get((a, b)) == "?"]
        if symbol.isdigit() and closed:
            lacking = int(symbol) - sum(cells.get(near) == "F" for near in around)
            if lacking in (0, len(closed)):
                return " ".join(["f", *closed] if lacking else closed)
    return None


def main(level: str = "beginner", seed: str = "42") -> None:
    command = ["sapper", "play", level, "--seed", seed, "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as sapper:

        def send(line: str) -> dict:
            print(line, file=sapper.stdin, flush=True)
            return json.loads(sapper.stdout.readline())

        game, hints = send(""), 0
        while game["state"] in ("ready", "playing"):
            move = basic_move(game["position"])
            if move is None:
                step = send("hint")["hint"]
                move = step["cell"] if step["rule"] == "guess" else " ".join(step["safe"])
                hints += 1
            game = send(move)
    print(f"{game['state']} with {hints} hints")


if __name__ == "__main__":
    main(*sys.argv[1:])
