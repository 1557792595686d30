system: eclipse
title: Night raid
about: >-
  Somebody is creeping up on the camp's stores. Sneaking is slow, and safest from cover to cover; a dash is
  quick, and wakes the camp. The watch can do nothing until it hears or sees something, and must then guess
  where the danger lies.
size: [480, 300]
rounds: 14
light: dark
hills:
  - {name: Lookout, at: [400, 60], radius: 45, height: 15}
cover:
  - {name: Reeds, kind: reeds, at: [55, 235], radius: 45}
  - {name: Copse, at: [60, 70], radius: 42}
  - {name: Gully, kind: ditch, at: [150, 205], radius: 30}
  - {name: Bracken, at: [165, 95], radius: 30}
  - {name: Boulders, kind: boulder, at: [245, 195], radius: 22}
  - {name: Wagon, kind: timber, at: [270, 110], radius: 20}
  - {name: Tents, kind: tent, at: [410, 235], radius: 30}
sides:
  - name: Raid
    wins: [{reach: [410, 150], within: 15}]
    pieces:
      - {type: raider, name: Torchbearer, toughness: 14, walk: 35, melee: {defense: 14}, at: [50, 235], hidden: true}
      - {type: raider, name: Axe Thrower, toughness: 14, walk: 35, melee: {defense: 14}, at: [55, 70], hidden: true}
      - {type: skirmisher, name: Cutpurse, walk: 35, melee: {defense: 12}, at: [25, 215], hidden: true}
  - name: Watch
    wins: [{survive: 14}]
    pieces:
      - {type: longbowman, name: Sentry, spot: 12, sniper: 8, at: [395, 65], alert: false}
      - {type: crossbowman, name: Picket, spot: 11, sniper: 9, at: [335, 250], alert: false, heading: [335, 90]}
      - {type: swordsman, name: Quartermaster, at: [390, 135], alert: false}
      - {type: swordsman, name: Guard, at: [345, 175], alert: false}
      - {type: musketeer, name: Cook, at: [410, 230], alert: false}
