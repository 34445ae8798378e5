# Bug: the search returns as soon as it has a solution.
import sys

n = int(sys.argv[1])


def solve(queens):
    row = len(queens)
    if row == n:
        for column in queens:
            print("." * column + "Q" + "." * (n - 1 - column))
        return 1
    for column in range(n):
        if all(c != column and abs(c - column) != row - r for r, c in enumerate(queens)):
            if solve(queens + [column]):
                return 1
    return 0


print("Found", solve([]), "solution(s)")
