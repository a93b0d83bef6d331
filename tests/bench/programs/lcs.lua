local function noise(n, x)
  local a = {}
  for i = 1, n do
    x = x * 48271 % 2147483647
    a[i] = x % 4
  end
  return a
end

local function lcs(a, b)
  local t = {}
  for i = 1, #a + 1 do
    local row = {}
    for j = 1, #b + 1 do row[j] = 0 end
    t[i] = row
  end
  for i = 1, #a do
    for j = 1, #b do
      if a[i] == b[j] then
        t[i + 1][j + 1] = t[i][j] + 1
      else
        t[i + 1][j + 1] = math.max(t[i][j + 1], t[i + 1][j])
      end
    end
  end
  return t[#a + 1][#b + 1]
end

print(lcs(noise(1000, 1), noise(1000, 2)))
