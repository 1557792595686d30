# Listen against Sneak, or Spot against Hide.
rule: eclipse.notice
observer:
  skill: 11      # Listen or Spot
hider:
  skill: 9       # Sneak or Hide; or give `total`, a check rolled earlier
  shots: 0       # stand-in: each shot from hiding helps the observer
  exposed: false # stand-in: it has nothing to hide behind
  camouflaged: false
distance: 0      # stand-in: in feet; it counts only past close range
rain: false
light: day       # day, dim or dark; leave it as day for Listen
modifiers: []    # on the observer's check, such as [{label: Distracted, value: -2}]
