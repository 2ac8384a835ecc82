config=${XDG_CONFIG_HOME:-$HOME/.config}/tool/env
if [ -f "$config" ]; then
  . "$config"
fi
for ((try = 1; try <= 3; try++)); do
  curl -fsS "$ENDPOINT/health" && break
  sleep "$try"
done
