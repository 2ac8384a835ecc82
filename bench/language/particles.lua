local particles, bounces = {}, 0
for i = 0, 999 do particles[i + 1] = {x = i + 0.0, v = i % 7 - 3.0} end
for _ = 1, 1500 do
  for _, p in ipairs(particles) do
    p.x = p.x + p.v * 0.5
    if p.x < 0.0 or p.x > 1000.0 then
      p.v = -p.v
      bounces = bounces + 1
    end
  end
end
print(bounces)
