def safe(columns, column):
    row = len(columns)
    for i in range(row):
        gap = columns[i] - column
        if gap == 0 or gap == row - i or gap == i - row:
            return False
    return True


def solutions(columns, size):
    if len(columns) == size:
        return 1
    total = 0
    for column in range(size):
        if safe(columns, column):
            total += solutions(columns + [column], size)
    return total


print(solutions([], 10))
