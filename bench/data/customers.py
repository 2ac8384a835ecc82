import csv

with open("orders.csv", newline="") as file:
    print(len({row["customer"] for row in csv.DictReader(file) if int(row["cents"]) > 50_000}))
