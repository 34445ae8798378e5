# Bug: the undo frees the lines, but leaves the queen on the board.
import sys

n = int(sys.argv[1])
board = [["."] * n for _ in range(n)]
taken = set()
total = 0


def solve(row):
    global total
    if row == n:
        total += 1
        print(f"Solution {total}:")
        for cells in board:
            print(" ".join(cells))
        return
    for column in range(n):
        lines = {("column", column), ("falling", row - column), ("rising", row + column)}
        if not lines & taken:
            board[row][column] = "Q"
            taken.update(lines)
            solve(row + 1)
            taken.difference_update(lines)


solve(0)
print(total, "solutions")
