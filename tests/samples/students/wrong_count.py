# Bug: the total is the next solution's number.
import sys
from itertools import permutations

n = int(sys.argv[1])
number = 1
for queens in permutations(range(1, n + 1)):
    if all(abs(queens[a] - queens[b]) != b - a for b in range(n) for a in range(b)):
        print(f"Solution {number}: {list(queens)}")
        number += 1
print(f"Total solutions: {number}")
