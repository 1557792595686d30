# Listen against Sneak, or Spot against Hide.
rule: eclipse.notice
observer:
  skill: 11      # Listen or Spot
hider:
  skill: 9       # Sneak or Hide; or give `total`, a check rolled earlier
  shots: 0       # house rule: each shot from hiding helps the observer
  exposed: false # house rule: it has nothing to hide behind
distance: 0      # house rule: in feet, if distance is to count
modifiers: []    # on the observer's check, such as [{label: Dim light, value: -2}]
