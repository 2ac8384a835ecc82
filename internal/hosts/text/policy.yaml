# What agents may do here. After a change, run `ish trust`.
version: 1
base: contained # programs and deletions stay in this folder; the network is asked for

# allow:
#   - host: [packages.example.com, "localhost:3000"]
# ask:
#   - command: git push
# deny:
#   - path: secrets
