# Bug: is_safe looks along one diagonal only.
import sys

n = int(sys.argv[1])
found = []


def is_safe(queens, column):
    row = len(queens)
    return all(c != column and r - c != row - column for r, c in enumerate(queens))


def solve(queens):
    if len(queens) == n:
        found.append(queens)
    for column in range(n):
        if is_safe(queens, column):
            solve(queens + [column])


solve([])
for queens in found:
    print(queens)
print("Total:", len(found))
