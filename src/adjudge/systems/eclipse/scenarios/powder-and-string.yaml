system: eclipse
title: Powder and string
about: >-
  Muskets and crossbows meet bows among the ruins of a farm. The machines hit hard and load slowly, so each side
  must find the range that suits it. To try the author's open question, set its Variant to Split in the editor:
  should such weapons ignore their user's agility and power?
size: [480, 300]
rounds: 40
hills:
  - {name: Barrow, at: [240, 30], radius: 50, height: 15}
cover:
  - {name: Orchard, at: [105, 80], radius: 32}
  - {name: Hay cart, kind: timber, at: [115, 215], radius: 22}
  - {name: Well, kind: rubble, at: [195, 140], radius: 18}
  - {name: Fallen roof, kind: rubble, at: [240, 250], radius: 32}
  - {name: Woodpile, kind: timber, at: [285, 160], radius: 18}
  - {name: Hedge, at: [365, 85], radius: 22}
  - {name: Old sty, kind: rubble, at: [375, 220], radius: 32}
walls:
  - {name: Barn, at: [222, 205], to: [258, 205]}
  - {name: Barn, at: [222, 205], to: [205, 230]}
  - {name: Barn, at: [258, 205], to: [275, 230]}
woods:
  - {name: Firs, at: [240, 112], radius: 16}
sides:
  - name: Powder
    pieces:
      - {type: crossbowman, name: North Arbalester, at: [30, 60]}
      - {type: musketeer, name: Corporal, at: [45, 120]}
      - {type: musketeer, name: Musketeer, at: [45, 180]}
      - {type: crossbowman, name: South Arbalester, at: [30, 240]}
  - name: String
    pieces:
      - {type: longbowman, name: Forester, at: [450, 60]}
      - {type: skirmisher, name: Poacher, at: [435, 120]}
      - {type: skirmisher, name: Trapper, at: [435, 180]}
      - {type: longbowman, name: Yeoman, at: [450, 240]}
