import util

# TODO: read the port from config.toml
util.serve(8080)
