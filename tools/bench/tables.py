"""How the time to read a file of tables grows with its size. Run it with `make bench`."""

import json
import sys
import time

from oracle.dice.notation import read_notation
from oracle.dice.terms import BadNotation
from oracle.tables.table import MAX_FILE, MAX_ROWS, BadTable
from tests.oracle.tables.reader import read_file

LARGE = MAX_FILE - 100_000
SMALL = LARGE // 10
# Ten times the size. Quadratic time would give 100.
MAX_GROWTH = 25
# Of the time that the largest ordinary list takes.
MAX_REFUSAL = 1


def rows(form, size):
    """As many rows as the size has kilobytes, which stays just within the limit."""
    count = size // 1_050
    return [form.format(at=at, text="Reeds and mud " * 70) for at in range(1, count + 1)]


def foundry(size):
    results = [{"range": [at, at], "text": text} for at, text in enumerate(rows("<p>{text}</p>", size), 1)]
    return json.dumps({"name": "Marsh", "results": results})


def tables(size):
    table = "".join(f"| {at} | {'Reeds and mud ' * 7} |\n" for at in range(1, 101))
    return f"# Marsh\n\n| d100 | Result |\n|---|---|\n{table}\n" * (size // 11_000)


def run_of(piece, before="", after=""):
    return lambda size: before + piece * (size // len(piece)) + after


def marks(piece, before="", after=""):
    """With words between, so that the largest has nearly as many marks as a file may."""
    return run_of(piece * 5 + "mud " * (45 * len(piece)), before, after)


GRID = "| d2 | Result |\n|---|---|\n| 1 | Fog |\n| 2 | "
SHAPES = {
    "numbered list": ("", lambda size: "\n".join(rows("{at}. {text}", size))),
    "wrapped list": ("", lambda size: "\n".join(rows("{at} Fog\n{text}", size)).replace("\nReeds", "\nreeds")),
    "CSV": (".csv", lambda size: "\n".join(rows('{at},"{text}"', size))),
    "many Markdown tables": (".md", tables),
    "Foundry": (".json", foundry),
    "overlaps": ("", lambda size: "\n".join(rows("1-{at}. {text}", size))),
    "one line": ("", run_of("mud ")),
    "one cell": (".csv", run_of("mud, ", '1,Fog\n2,"', '"')),
    "brackets": (".md", marks("[", GRID)),
    "open links": (".md", marks("[a](", GRID)),
    "stars": (".md", marks("*a _", GRID)),
    "open tags": (".json", marks("<p [[@a[", '{"results": [{"text": "', '"}]}')),
    "quotes": (".csv", run_of('""', "1,Fog\n2,")),
    "pipes": (".md", run_of("|", GRID)),
    "commas": (".csv", run_of(",", "1,Fog\n2,Mud")),
    "semicolons and spaces": (".csv", run_of("; ", "1,Fog\n2,\"'", '"')),
    "spaces": ("", run_of(" ", "1. Fog\n2", "Mud")),
    "tabs": ("", run_of("\t", "1. Fog\n2. ", "Mud")),
    "dashes": (".md", run_of("-", "Fog\n", "|x")),
    "digits": ("", run_of("1")),
    "blank lines": (".md", run_of("\n" + " " * 30, "# Marsh\n- Fog", "- Mud")),
    "headings": (".md", run_of("# " + "Marsh " * 10 + "\n", after="- Fog")),
}
PAST_LIMITS = {
    "over 10 MB": ("", "a" * (MAX_FILE + 1)),
    "10 MB of short lines": ("", "a\n" * (LARGE // 2)),
    "10 MB of short CSV rows": (".csv", "1,a\n" * (LARGE // 4)),
    "10 MB of stars": (".md", GRID + "*a" * (LARGE // 2)),
    "one row too many": ("", "".join(f"{at}. Mud\n" for at in range(1, MAX_ROWS + 2))),
}


def timed(suffix, text):
    data = text.encode()
    start = time.process_time()
    try:
        found = read_file(data, f"a{suffix}")
        count, warnings = sum(len(each.table.rows) for each in found), sum(len(each.warnings) for each in found)
        outcome = f"rows: {count}, warnings: {warnings}"
    except BadTable:
        outcome = "refused"
    return time.process_time() - start, outcome


def too_many_dice():
    start = time.process_time()
    try:
        read_notation("999999999d6")
    except BadNotation:
        return time.process_time() - start, "refused"
    return 0, "read"


def main():
    missed = False
    seconds = {}
    for name, (suffix, make) in SHAPES.items():
        small = min(timed(suffix, make(SMALL))[0] for _ in range(2))
        seconds[name], outcome = timed(suffix, make(LARGE))
        growth = seconds[name] / small
        print(f"{name}: {growth:.1f} times as long for 10 times the size; {seconds[name]:.2f} s, {outcome}")
        missed |= growth > MAX_GROWTH
    refusals = {name: timed(*file) for name, file in PAST_LIMITS.items()} | {"a billion dice": too_many_dice()}
    for name, (taken, outcome) in refusals.items():
        share = taken / seconds["numbered list"]
        print(f"{name}: {outcome} in {share:.2f} of the numbered list’s time; {taken:.2f} s")
        missed |= share > MAX_REFUSAL or outcome != "refused"
    return "A target was missed." if missed else 0


if __name__ == "__main__":
    sys.exit(main())
