version: 1
workspace:
  mode: draw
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
    length: 5.0
    aim:
      x: 5.0
      y: 0.0
  protractor:
    pos:
      x: 0.0
      y: 0.0
    angle: 0.0
    length: 7.0
  sighted: null
  paper:
    spine:
      pos:
        x: -9.0
        y: 0.0
      angle: 0.0
      length: 2.0
    manipulable: true
    scalable: false
    base: 2.0
    parts:
    - shape: !circle
        centre:
          x: 0.0
          y: 0.0
        radius: 2.0
  bodies:
  - spine:
      pos:
        x: 9.0
        y: 10.0
      angle: 0.0
      length: 4.0
    manipulable: true
    scalable: false
    base: 4.0
    parts:
    - shape: !polygon
      - x: 0.0
        y: 0.0
      - x: 4.0
        y: 0.0
      - x: 4.0
        y: 3.0
      label: ABC
  - spine:
      pos:
        x: 0.0
        y: -5.0
      angle: 0.0
      length: 0.0
    manipulable: false
    scalable: false
    base: 0.0
    parts:
    - shape: !point
        x: 0.0
        y: 0.0
  notes:
  - pos:
      x: 0.0
      y: 12.0
    text: Swing
  drawn:
  - shape: !segment
    - x: 0.0
      y: 0.0
    - x: 5.0
      y: 0.0
    tool: ruler
  - shape: !point
      x: 0.0
      y: -5.0
    label: M
    tool: pencil
  gesture:
    state: DrawArc
    target: ruler
    fingers:
    - 1
    before:
      pos:
        x: 0.0
        y: 0.0
      angle: 0.0
      length: 5.0
      aim:
        x: 5.0
        y: 0.0
    down:
      x: 5.0
      y: 0.0
    has_moved: true
    turned: 90.0
    swept:
    - 0.0
    - 90.0
    snapped: null
    stroke:
      shape: !arc
        centre:
          x: 0.0
          y: 0.0
        radius: 5.0
        start: 0.0
        sweep: 90.0
      tool: compass
  spent:
  - 1
  past:
  - !place
    target: !shape 0
    spine:
      pos:
        x: 8.0
        y: 8.0
      angle: 0.0
      length: 4.0
  - !paper
    sheet: null
  - !several
    - !splice
      at: 0
      remove: 1
      insert: []
    - !place
      target: ruler
      spine:
        pos:
          x: 0.0
          y: 0.0
        angle: 0.0
        length: 15.0
        aim:
          x: 15.0
          y: 0.0
  - !splice
    at: 1
    remove: 1
    insert: []
  - !splice
    at: 1
    remove: 1
    insert:
    - shape: !point
        x: 0.0
        y: -5.0
      label: D
      tool: pencil
  future: []
