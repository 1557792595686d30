rule: calidar.flight
flier:
  mv: 3
  flight: wings
  facing: n
  doubled: false
  powering: true
  winded: false
wind:
  strength: moderate
  from: s
