system: calidar
title: The Wayfarer and the dragon
size: [20, 14]
method: 2
host: d20
wind: {strength: moderate, from: sw}
sun: e
sides:
  - name: Party
    pieces:
      - name: Wayfarer
        at: [4, 8]
        facing: ne
        class: B
        drive: sails
        sails: {close: 3, beam: 4, broad: 5, running: 4}
        length: 100
        ar: 25
        crew: trained
        commander: good
        weapons:
          - {type: heavy-ballista, name: Fighter's ballista, arc: bow, attack_bonus: 9}
          - {type: scorpion, name: Ranger's scorpion, arc: port, attack_bonus: 8}
          - {type: scorpion, name: Cleric's scorpion, arc: starboard, attack_bonus: 5}
          - {name: Wizard's wand, arc: rear, short: 2, medium: 4, long: 6, damage: 3d6, attack_bonus: 6}
  - name: Dragon
    pieces:
      - {type: red-dragon, at: [16, 3], facing: sw, level: 8, attack_bonus: 11}
