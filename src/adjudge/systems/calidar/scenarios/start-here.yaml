system: calidar
title: First flight
about: >-
  A raider is closing on your airship. Fly to meet it, and shoot it down. This is a battle to learn on,
  so it is short, and the odds are with you.
size: [13, 10]
rounds: 10
wind: {strength: calm, from: n}
steady: true
sides:
  - name: Couriers
    pieces:
      - type: airship
        name: Swift
        at: [1, 4]
        facing: se
        crew: basic
        commander: good
        weapons:
          - {type: ballista, swivel: true}
          - {type: scorpion, arc: port}
          - {type: scorpion, arc: starboard}
  - name: Raiders
    pieces:
      - {type: longship, name: Magpie, at: [11, 4], facing: sw, crew: basic, ar: 0, sr: 14, marines: 0}
