import json
from collections import Counter

totals = Counter()
with open("orders.jsonl") as file:
    for order in map(json.loads, file):
        if order["paid"]:
            totals[order["region"]] += order["cents"]
print(*totals.most_common(1)[0])
