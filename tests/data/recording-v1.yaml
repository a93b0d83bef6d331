version: 1
bundled: barista
args: []
seed: 7
files: {}
events:
- {type: resize, cols: 80, rows: 24}
- {type: key, key: enter, ctrl: false, alt: false, shift: false}
- {type: touch, touches: [{id: 0, x: 0.5, y: -1.0}], item: choice 1950s}
- {type: touch, touches: [], item: null}
- {type: key, key: enter, ctrl: false, alt: false, shift: false}
- {type: key, key: enter, ctrl: false, alt: false, shift: false}
- {type: tick, dt: 2.0}
- {type: text, text: Zzz}
- {type: key, key: enter, ctrl: false, alt: false, shift: false}
- {type: tick, dt: 30.0}
- {type: scores, scores: [{name: a, score: 1.0}], rank: 0}
- {type: key, key: escape, ctrl: false, alt: false, shift: false}
