rule: calidar.attack
method: 3
attacker:
  kind: skyship
  crew: trained
  commander: good
  turning: none
  mv: 5
  level: 0
weapon: ballista
target:
  kind: skyship
  ar: 20
  length: 120
  mv: 3
  level: 0
distance: 5
bearings: different
sky:
  clouds: none
  night: false
  vault: false
  sun_in_arc: false
