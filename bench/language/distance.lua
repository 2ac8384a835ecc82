local a, b = string.rep("kitten sitting ", 80), string.rep("sitting kitten ", 80)
local rows = {[0] = {}}
for j = 0, #b do rows[0][j] = j end
for i = 1, #a do
  rows[i] = {[0] = i}
  for j = 1, #b do
    local cost = a:byte(i) == b:byte(j) and 0 or 1
    rows[i][j] = math.min(rows[i - 1][j] + 1, rows[i][j - 1] + 1, rows[i - 1][j - 1] + cost)
  end
end
print(rows[#a][#b])
