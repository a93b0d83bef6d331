local function run()
  local total = 0
  for i = 0, 3000000 - 1 do
    total = total + i * i % 7
  end
  return total
end

print(run())
