# Bug: the search stops one row early.
import sys

n = int(sys.argv[1])
board = [[0] * n for _ in range(n)]


def solve(queens):
    row = len(queens)
    if row == n - 1:
        for cells in board:
            print(*cells)
        print()
        return 1
    total = 0
    for column in range(n):
        if all(c != column and abs(c - column) != row - r for r, c in enumerate(queens)):
            board[row][column] = 1
            total += solve(queens + [column])
            board[row][column] = 0
    return total


print("count =", solve([]))
