system: eclipse
title: Archers on the hill
about: >-
  Longbows hold a hilltop, and a storming party has twelve rounds to reach their standard. Running straight at
  them is quickest, and makes the easiest target; the rocks are safer, and cost time. The archers must choose
  between the swords that are coming and the bows that cover them.
size: [520, 320]
rounds: 12
hills:
  - {name: Slope, at: [420, 160], radius: 125, height: 10}
  - {name: Crown, at: [435, 160], radius: 65, height: 25}
cover:
  - {name: Hedge, at: [110, 75], radius: 28}
  - {name: Sheepfold, kind: rubble, at: [120, 245], radius: 28}
  - {name: Ditch, kind: ditch, at: [180, 150], radius: 22}
  - {name: Gorse, at: [245, 85], radius: 24}
  - {name: Boulders, kind: boulder, at: [250, 225], radius: 24}
  - {name: Cairn, kind: boulder, at: [318, 170], radius: 16}
sides:
  - name: Assault
    wins: [{reach: [455, 160], within: 15}]
    pieces:
      - {type: swordsman, name: Sergeant, at: [45, 160], endurance: 5, melee: {speed: 10, power: 15, defense: 10}}
      - {type: swordsman, name: Left Swordsman, at: [35, 100], endurance: 5, melee: {speed: 10, power: 15, defense: 10}}
      - {type: swordsman, name: Right Swordsman, at: [35, 220], endurance: 5, melee: {speed: 10, power: 15, defense: 10}}
      - {type: skirmisher, name: Skirmisher, at: [20, 50]}
      - {type: crossbowman, name: Arbalester, at: [20, 270]}
  - name: Garrison
    wins: [{survive: 12}]
    pieces:
      - {type: longbowman, name: North Archer, at: [410, 120]}
      - {type: longbowman, name: Middle Archer, at: [390, 160]}
      - {type: longbowman, name: South Archer, at: [410, 200]}
      - {type: longbowman, name: Old Archer, at: [455, 125]}
      - {type: swordsman, name: Corporal, at: [420, 180]}
      - {type: swordsman, name: Standard Bearer, at: [440, 160]}
