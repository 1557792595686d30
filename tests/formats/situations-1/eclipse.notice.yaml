rule: eclipse.notice
observer:
  skill: 11
hider:
  skill: 9
  shots: 0
  exposed: false
distance: 0
modifiers: []
