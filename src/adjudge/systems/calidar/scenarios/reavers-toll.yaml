system: calidar
title: The reaver's toll
about: >-
  An old-school party, in THAC0 figures, meets a longship whose captain would rather board than shoot.
  Tam can harry her from his dusk owl, or stay near to keep her rime hound off the deck.
method: 2
host: thac0
size: [18, 14]
rounds: 30
wind: {strength: moderate, from: w}
sides:
  - name: Party
    pieces:
      - type: cutter
        name: Plover
        at: [4, 7]
        facing: se
        weapons: [{type: scorpion, arc: port}, {type: scorpion, arc: starboard}]
        aboard:
          - {name: Hild, station: helm, pilot: trained, ac: 2, hp: 31, thac0: 16, saves: {breath: 13, all: 12},
             weapons: [{name: Axe, damage: 1d8+2}]}
          - {name: Osric, station: port-scorpion, ac: 4, hp: 22, thac0: 17, saves: {breath: 14, all: 11},
             symbol: noble, weapons: [{name: Mace, damage: 1d6+1}, {name: Sling, damage: 1d4, range: 160}]}
          - {name: Isolde, ac: 8, hp: 14, thac0: 19, saves: {breath: 15, all: 12}, symbol: spirit,
             weapons: [{name: Dagger, damage: 1d4}, {name: Sky bolt, damage: 5d6, line: 200, save: spells, uses: 2}]}
      - name: Dusk owl
        at: [4, 9]
        facing: ne
        size: large
        feet: 120
        ac: 6
        hp: 30
        thac0: 15
        saves: {all: 14}
        weapons: [{name: Talon, damage: 1d8}]
        routines: [{talon: 2}]
        aboard:
          - {name: Tam, ac: 5, hp: 20, thac0: 16, saves: {breath: 14, all: 13}, symbol: archer,
             weapons: [{name: Bow, damage: 1d6, range: 210}], routines: [{bow: 2}]}
  - name: Reavers
    pieces:
      - type: longship
        name: Tollkeeper
        at: [13, 6]
        facing: sw
        marines: 9
        aboard:
          - {name: Captain Skarn, station: helm, ac: 3, hp: 34, thac0: 15, saves: {all: 12},
             weapons: [{name: Broadsword, damage: 2d4+1}]}
      - {name: Rime hound, at: [14, 8], facing: nw, size: large, hover: true, feet: 150, ac: 4, hp: 44, thac0: 13,
         saves: {all: 12}, symbol: beast,
         weapons: [{name: Bite, damage: 2d6}, {name: Rime, damage: 3d6, cone: 40, save: breath, uses: 3}]}
