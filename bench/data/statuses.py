from collections import Counter

with open("access.log") as file:
    counts = Counter(line.split(" ")[2] for line in file if line.endswith(" 500\n"))
print(*counts.most_common(1)[0])
