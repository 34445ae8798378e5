# Bug: it searches half the first row and doubles the count, but prints no mirror images.
import sys
from itertools import permutations

n = int(sys.argv[1])
half = 0
for queens in permutations(range(n)):
    falling = {row - column for row, column in enumerate(queens)}
    rising = {row + column for row, column in enumerate(queens)}
    if queens[0] < n // 2 and len(falling) == len(rising) == n:
        print(*queens)
        half += 1
print(f"{2 * half} solutions for N = {n}")
