version: 1
scores:
- name: 1950s v Soundex
  score: 12.0
- name: 1880s v NYSIIS
  score: 4.5
