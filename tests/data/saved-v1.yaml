version: 1
value:
  count: 7
