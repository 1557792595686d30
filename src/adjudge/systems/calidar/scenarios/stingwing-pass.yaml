system: calidar
title: Stingwing Pass
about: >-
  Four heroes of a d20 game take a merchant galleon through the pass, and its hunters come for those on deck.
  A ballista bolt is worth many swords, if the helm can bring one to bear. The brood wins if all four go down.
method: 2
host: d20
size: [18, 14]
rounds: 30
wind: {strength: moderate, from: e}
sides:
  - name: Party
    pieces:
      - type: galleon
        name: Ark
        at: [5, 7]
        facing: s
        marines: 2
        weapons: [{type: ballista, arc: port}, {type: ballista, arc: starboard}]
        aboard:
          - {name: Mira, station: helm, pilot: veteran, ac: 15, hp: 38, attack_bonus: 6, saves: {dex: 6, con: 1},
             symbol: noble, weapons: [{name: Rapier, damage: 1d8+4}]}
          - {name: Bran, station: port-ballista, ac: 18, hp: 52, attack_bonus: 7, saves: {dex: 1, con: 6},
             weapons: [{name: Longsword, damage: 1d8+4}], routines: [{longsword: 2}]}
          - {name: Wren, station: starboard-ballista, ac: 16, hp: 42, attack_bonus: 8, saves: {dex: 7, con: 2},
             symbol: archer, weapons: [{name: Bow, damage: 1d8+4, range: 200, long_range: 600}], routines: [{bow: 2}]}
          - {name: Odo, ac: 13, hp: 32, attack_bonus: 7, saves: {dex: 2, con: 3}, symbol: spirit,
             weapons: [{name: Ember dart, damage: 2d10, range: 200}]}
  - name: Brood
    wins: [{defeat: [Mira, Bran, Wren, Odo]}]
    pieces:
      - {name: Cinderthroat, at: [15, 7], facing: nw, size: large, feet: 200, ac: 16, hp: 190, attack_bonus: 8,
         symbol: dragon, saves: {dex: 3, con: 6}, routines: [{bite: 1, claw: 2}, {cinders: 1}],
         weapons: [{name: Bite, damage: 2d8+4}, {name: Claw, damage: 1d10+4},
                   {name: Cinders, damage: 5d6, cone: 120, save: dex 14, recharge: 5}]}
      - {name: Stingwing, at: [14, 3], facing: sw, size: large, feet: 200, ac: 15, hp: 120, attack_bonus: 6,
         saves: {dex: 2, con: 3}, routines: [{talons: 1, sting: 1}],
         weapons: [{name: Talons, damage: 2d6+3}, {name: Sting, damage: 1d8+3, extra: 4d6, save: con 13}]}
      - {name: Stingwing, at: [14, 11], facing: nw, size: large, feet: 200, ac: 15, hp: 120, attack_bonus: 6,
         saves: {dex: 2, con: 3}, routines: [{talons: 1, sting: 1}],
         weapons: [{name: Talons, damage: 2d6+3}, {name: Sting, damage: 1d8+3, extra: 4d6, save: con 13}]}
