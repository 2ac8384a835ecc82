local function compose(f, g) return function(x) return g(f(x)) end end
local function step(n) return compose(function(x) return x + n end, function(x) return x * 3 % 1009 end) end

local x = 1
for n = 0, 299999 do
  local f = step(n)
  x = f(f(x))
end
print(x)
