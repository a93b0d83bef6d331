version: 2
workspace:
  mode: compass
  pencil: segment
  snaps: true
  view:
    min:
      x: -20.0
      y: -15.0
    max:
      x: 20.0
      y: 15.0
  zoom: 20.0
  ruler:
    pos:
      x: 0.0
      y: 0.0
    angle: 0.0
    length: 15.0
    aim:
      x: 15.0
      y: 0.0
  protractor:
    pos:
      x: 0.0
      y: 0.0
    angle: 0.0
    length: 7.0
  sighted: null
  paper: null
  bodies:
  - spine:
      pos:
        x: 5.0
        y: 5.0
      angle: 0.0
      length: 2.0
    manipulable: true
    scalable: false
    base: 2.0
    stated:
      pos:
        x: 0.0
        y: 0.0
      angle: 0.0
      length: 2.0
    parts:
    - shape: !circle
        centre:
          x: 0.0
          y: 0.0
        radius: 2.0
  notes: []
  drawn: []
  gesture: null
  drag:
    finger: 1
    down:
      x: 9.0
      y: 0.0
    from:
      x: 9.0
      y: 0.0
    to:
      x: 12.0
      y: 0.0
    snapped: []
    stroke:
      shape: !arc
        centre:
          x: 9.0
          y: 0.0
        radius: 3.0
        start: 0.0
        sweep: 360.0
      tool: compass
  spent:
  - 1
  past:
  - !place
      target: !shape 0
      spine:
        pos:
          x: 0.0
          y: 0.0
        angle: 0.0
        length: 2.0
  future: []
