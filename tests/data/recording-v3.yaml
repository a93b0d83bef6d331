version: 3
code: |
  let seen = play(#{
      init: || [],
      update: |seen, e| if e.seat == () || e.type == "resize" { seen } else {
          seen + [`${e.seat} ${e.text ?? e.type}`]
      },
      view: |seen| figure(),
      seat_view: |seen, seat| figure(),
  });
  `${today()}, ${recall("runs").count}: ${seen.join(", ")}`
args: []
seed: 7
bundle: 1
today: 2031-04-09
recalled: {runs: {count: 7}}
files: {}
endings: []
events:
- {type: join, seat: 0}
- {type: resize, cols: 34, rows: 30, browser: {width: 375, height: 667, touch: true}, seat: 0}
- {type: text, text: a, seat: 0}
- {type: compose, draft: b}
- {type: tap, item: choice c}
- {type: release, released: left}
- {type: scores, scores: [], rank: null, unsaved: true}
- {type: join, seat: 1}
