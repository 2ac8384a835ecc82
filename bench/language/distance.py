def main():
    a, b = "kitten sitting " * 80, "sitting kitten " * 80
    table = [list(range(len(b) + 1))]
    for i in range(1, len(a) + 1):
        table.append([i])
        for j in range(1, len(b) + 1):
            cost = 0 if a[i - 1] == b[j - 1] else 1
            table[i].append(min(table[i - 1][j] + 1, table[i][j - 1] + 1, table[i - 1][j - 1] + cost))
    print(table[-1][-1])


main()
