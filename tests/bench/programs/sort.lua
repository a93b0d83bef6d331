local function noise(n, x)
  local a = {}
  for i = 1, n do
    x = x * 48271 % 2147483647
    a[i] = x % 10000
  end
  return a
end

local function insertion(a)
  for i = 2, #a do
    local x = a[i]
    local j = i
    while j > 1 and a[j - 1] > x do
      a[j] = a[j - 1]
      j = j - 1
    end
    a[j] = x
  end
  return a
end

print(insertion(noise(2500, 1))[1251])
