version: 2
code: "let start = parse_int(read_text(\"level.txt\")) + if exists(\"won.txt\") { 100 } else { 0 };\nlet view = |n| screen(`level ${n}.`);\nlet update = |n, event| switch event.text { \"q\" => quit(n), \"a\" => n + 1, \"h\" => loop {}, _ => n };\nlet last = play(#{init: || start, update: update, view: view});\nwrite_text(\"level.txt\", `${last}`);\nwrite_text(\"won.txt\", \"\");\nprint(`ended at ${read_text(\"level.txt\")}`);"
args: []
seed: 7
bundle: 1328144260
files:
  level.txt: 2226203566
absent:
- won.txt
replaced:
  level.txt: "5"
endings:
- 4248280225
events:
- type: resize
  cols: 90
  rows: 30
- type: text
  text: a
- type: text
  text: a
- type: text
  text: q
