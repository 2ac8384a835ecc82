local function safe(columns, column)
  local row = #columns + 1
  for i = 1, row - 1 do
    local gap = columns[i] - column
    if gap == 0 or gap == row - i or gap == i - row then return false end
  end
  return true
end

local function solutions(columns, size)
  if #columns == size then return 1 end
  local total = 0
  for column = 1, size do
    if safe(columns, column) then
      local longer = {table.unpack(columns)}
      longer[#longer + 1] = column
      total = total + solutions(longer, size)
    end
  end
  return total
end

print(solutions({}, 10))
