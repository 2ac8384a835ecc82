def main():
    particles = [{"x": float(i), "v": i % 7 - 3.0} for i in range(1000)]
    bounces = 0
    for _ in range(1500):
        for p in particles:
            p["x"] += p["v"] * 0.5
            if p["x"] < 0.0 or p["x"] > 1000.0:
                p["v"] = -p["v"]
                bounces += 1
    print(bounces)


main()
