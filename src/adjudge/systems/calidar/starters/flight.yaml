# A flying monster's speed this round.
rule: calidar.flight
flier:
  mv: 3                # innate MV
  flight: wings        # wings, magic or wind-rider
  facing: n            # n, ne, se, s, sw or nw
  doubled: false       # by a spell
  powering: true       # +2 MV, and a stamina check
  winded: false        # it failed its last check
wind:
  strength: moderate   # a number, or calm, light, moderate, strong, near-gale or gale
  from: s              # a facing, e, w, or a bearing that is a multiple of 30
