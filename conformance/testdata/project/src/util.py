def serve(port):
    print("listening on", port)
