# Small games, each built round one mechanism. `pieces` are one side's, and the other's mirror them.
broadsides:
  define:
    grid: hexes
    actions_per_turn: 2
    stats: {hull: 10, sail: 0, guns: 4, crew: 4, loaded: false}
    gauge: hull
    actions:
      make sail: {when: me.sail < 3, effects: {me.sail: me.sail + 1}}
      take in sail: {when: me.sail > 0, effects: {me.sail: me.sail - 1}}
      sail: {move: me.sail, when: me.sail > 0}
      load: {when: not me.loaded, effects: {me.loaded: true}}
      broadside:
        target: enemy
        when: me.loaded and distance <= 4
        steps: {hits: (me.guns)d6 cs>=(3 + me.sail / 2 + (distance > 2))}
        outcomes: {hit: hits > 0, miss: true}
        effects: {me.loaded: false, hit: {target.hull: target.hull - hits}}
      grapeshot:
        target: enemy
        when: me.loaded and distance <= 2
        effects: {me.loaded: false, target.crew: "max(target.crew - d3, 0)"}
      board:
        target: enemy
        cost: 2
        when: distance <= 1
        outcomes: {taken: d6 + me.crew > d6 + target.crew + 3, repelled: true}
        effects: {taken: {target.hull: 0}, repelled: {me.crew: "max(me.crew - 1, 0)"}}
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
mana:
  define:
    stats: {life: 6, mana: 0}
    gauge: life
    actions:
      walk: {move: 3}
      meditate: {effects: {me.mana: me.mana + 1}}
      bolt:
        target: enemy
        when: me.mana >= 5 and distance <= 8
        effects: {me.mana: me.mana - 5, target.life: target.life - 2d4}
  rounds: 40
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
spotters:
  define:
    actions_per_turn: 2
    stats: {life: 4, marked: false}
    gauge: life
    units: {spotter: {}, gun: {}}
    actions:
      walk: {move: 3, units: [spotter]}
      mark: {units: [spotter], target: enemy, when: distance <= 4 and not target.marked, effects: {target.marked: true}}
      shell:
        units: [gun]
        target: enemy
        sight: false
        cost: 2
        when: target.marked
        effects: {target.marked: false, target.life: target.life - d6}
  wins: [{defeat: all}]
  rounds: 30
  pieces: [{type: gun, at: [0, 3]}, {type: gun, at: [0, 6]}, {type: spotter, at: [2, 4], life: 12}, {type: spotter, at: [2, 7], life: 12}]
shields:
  define:
    grid: none
    actions_per_turn: 2
    stats: {hull: 3, shield: 4}
    gauge: hull
    actions:
      fly: {move: 4}
      ion: {target: enemy, when: distance <= 6, effects: {target.shield: "max(target.shield - d3, 0)"}}
      torpedo:
        target: enemy
        when: distance <= 4
        outcomes: {hit: target.shield == 0 and d6 >= 3, absorbed: true}
        effects: {hit: {target.hull: target.hull - 2}}
    triggers:
      recharge: {after: turn-start, when: me.shield < 4, effects: {me.shield: me.shield + 1}}
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
wrestling:
  define:
    actions_per_turn: 2
    stats: {wind: 5, held: false, down: false}
    gauge: wind
    actions:
      step: {move: 2, when: not me.held and not me.down}
      grab: {target: enemy, when: distance <= 1 and not target.held and not me.down, outcomes: {grip: d6 >= 3, slip: true}, effects: {grip: {target.held: true}}}
      throw: {target: enemy, when: distance <= 1 and target.held and not me.down, effects: {target.held: false, target.down: true}}
      pin: {target: enemy, when: distance <= 1 and target.down and not me.down, effects: {target.wind: target.wind - d4}}
      rise: {when: me.down, cost: 2, outcomes: {up: d6 >= 3, down: true}, effects: {up: {me.down: false}}}
      wriggle: {when: me.held, outcomes: {free: d6 >= 4, held: true}, effects: {free: {me.held: false}}}
  pieces: [{at: [4, 3]}, {at: [4, 6]}]
lances:
  define:
    actions_per_turn: 2
    stats: {life: 5}
    gauge: life
    actions:
      ride: {move: 6, per_turn: 1}
      lance:
        target: enemy
        when: distance <= 1 and me.moved >= 3
        outcomes: {hit: d6 >= 3, miss: true}
        effects: {hit: {target.life: target.life - me.moved / 2}}
  rounds: 30
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
heat:
  define:
    grid: hexes
    actions_per_turn: 3
    stats: {armor: 12, heat: 0}
    gauge: armor
    actions:
      walk: {move: 2}
      laser: {target: enemy, when: distance <= 5, outcomes: {hit: 2d6 >= 7, miss: true}, effects: {me.heat: me.heat + 2, hit: {target.armor: target.armor - 2}}}
      vent: {when: me.heat > 0, effects: {me.heat: "max(me.heat - 3, 0)"}}
    triggers:
      cook: {after: turn-end, when: me.heat > 4, effects: {me.armor: me.armor - (me.heat - 4)}}
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
depot:
  define:
    actions_per_turn: 2
    stats: {life: 4, shells: 0}
    gauge: life
    terrain: {depot: {look: goal}}
    actions:
      drive: {move: 4}
      restock: {when: me.terrain == depot and me.shells < 2, effects: {me.shells: 2}}
      fire:
        target: enemy
        when: me.shells > 0 and distance <= 6
        outcomes: {hit: d6 >= 3, miss: true}
        effects: {me.shells: me.shells - 1, hit: {target.life: target.life - 2}}
  rounds: 30
  terrain: [{type: depot, at: [7, 0], to: [8, 0]}, {type: depot, at: [7, 9], to: [8, 9]}]
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
flags:
  define:
    actions_per_turn: 2
    stats: {life: 3, carrying: false}
    gauge: life
    terrain: {pile: {look: rubble}, home: {look: goal}}
    victory: {points: 4}
    actions:
      run: {move: 4 - me.carrying}
      lift: {when: me.terrain == pile and not me.carrying, effects: {me.carrying: true}}
      tackle: {target: enemy, when: distance <= 1 and target.carrying, outcomes: {drops: d6 >= 4, holds: true}, effects: {drops: {target.carrying: false}}}
    triggers:
      score: {after: turn-end, when: me.carrying and me.terrain == home, effects: {me.carrying: false, points: points + 1}}
  terrain: [{type: pile, at: [7, 0], to: [8, 1]}, {type: home, at: [7, 9], to: [8, 9]}]
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
rising tide:
  define:
    stats: {life: 6}
    gauge: life
    terrain: {rock: {look: hill, dry: true}}
    actions:
      wade: {move: 2}
      shove: {target: enemy, when: distance <= 1, outcomes: {hit: d6 >= 5, miss: true}, effects: {hit: {target.life: target.life - 1}}}
    triggers:
      flood: {after: round-end, when: round >= 5 and not me.terrain.dry, effects: {me.life: me.life - 2}}
  terrain: [{type: rock, at: [7, 0], to: [8, 0]}, {type: rock, at: [7, 1], to: [8, 1]}]
  pieces: [{at: [1, 5]}, {at: [1, 6]}]
orders:
  define:
    turns: sides
    actions_per_turn: 2
    stats: {life: 4, ordered: false}
    gauge: life
    units: {officer: {life: 8}, soldier: {}}
    actions:
      walk: {move: 3}
      command: {units: [officer], target: friend, when: distance <= 3 and not target.ordered, effects: {target.ordered: true}}
      volley:
        units: [soldier]
        target: enemy
        when: me.ordered and distance <= 6
        effects: {me.ordered: false, target.life: target.life - d4}
  rounds: 30
  pieces: [{type: officer, at: [0, 4]}, {type: soldier, at: [1, 3]}, {type: soldier, at: [1, 6]}]
thorns:
  define:
    stats: {life: 8}
    gauge: life
    actions:
      walk: {move: 4}
      maul: {target: enemy, when: distance <= 1, effects: {target.life: target.life - 2}}
      sling: {target: enemy, when: distance <= 4, outcomes: {hit: d6 >= 2, miss: true}, effects: {hit: {target.life: target.life - 1}}}
    triggers:
      spines: {after: wounded, when: distance <= 1 and target.life > 0 and me.life % 2 == 0, effects: {target.life: target.life - 3}}
  rounds: 30
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
fencing:
  define:
    actions_per_turn: 2
    stats: {life: 1, guard: 0, off_balance: false}
    gauge: life
    victory: {points: 5}
    actions:
      step: {move: 2}
      parry: {when: me.guard < 2, effects: {me.guard: 2}}
      feint: {target: enemy, when: distance <= 2, effects: {target.guard: 0}}
      lunge:
        target: enemy
        when: distance <= 2
        outcomes: {touch: d6 > 3 + target.guard, miss: true}
        effects: {me.guard: 0, touch: {points: points + 1}}
  pieces: [{at: [3, 4]}]
fire ships:
  define:
    actions_per_turn: 2
    stats: {hull: 4}
    gauge: hull
    units: {hulk: {hull: 2}, flagship: {hull: 6}}
    actions:
      row: {move: 2}
      blow up: {units: [hulk], burst: 2, effects: {me.hull: 0, target.hull: target.hull - 2d4}}
      pop gun: {units: [flagship], target: enemy, per_turn: 1, when: distance <= 2, outcomes: {hit: d6 >= 5, miss: true}, effects: {hit: {target.hull: target.hull - 1}}}
  rounds: 40
  pieces: [{type: flagship, at: [0, 4]}, {type: hulk, at: [2, 1]}, {type: hulk, at: [2, 8]}]
shadows:
  define:
    actions_per_turn: 2
    stats: {life: 4, unseen: false}
    gauge: life
    terrain: {shadow: {look: bush}}
    actions:
      creep: {move: 3}
      hide: {when: me.terrain == shadow and not me.unseen, effects: {me.unseen: true}}
      search: {target: enemy, when: distance <= 3 and target.unseen, outcomes: {found: d6 >= 4, lost: true}, effects: {found: {target.unseen: false}}}
      backstab:
        target: enemy
        when: me.unseen and distance <= 1 and not target.unseen
        effects: {me.unseen: false, target.life: target.life - d6}
  rounds: 40
  terrain: [{type: shadow, at: [4, 2], radius: 1}, {type: shadow, at: [11, 2], radius: 1}, {type: shadow, at: [7, 8], to: [8, 8]}]
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
gold rush:
  define:
    actions_per_turn: 2
    stats: {life: 3, gold: 0}
    gauge: life
    terrain: {seam: {look: rubble}, bank: {look: goal}}
    victory: {points: 12}
    actions:
      walk: {move: 3}
      dig: {when: me.terrain == seam, outcomes: {strike: d6 >= 3, cave_in: true}, effects: {strike: {me.gold: me.gold + 1}, cave_in: {me.gold: me.gold / 2}}}
      deposit: {when: me.terrain == bank and me.gold > 0, effects: {points: points + me.gold, me.gold: 0}}
  rounds: 25
  terrain: [{type: seam, at: [7, 0], to: [8, 1]}, {type: bank, at: [7, 9], to: [8, 9]}]
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
wolf packs:
  define:
    turns: sides
    actions_per_turn: 2
    stats: {life: 3}
    gauge: life
    actions:
      lope: {move: 4, per_turn: 1}
      bite:
        target: enemy
        when: distance <= 1 and target.enemies_within_1 >= 2
        outcomes: {hit: d6 >= 3, miss: true}
        effects: {hit: {target.life: target.life - 2}}
  pieces: [{at: [1, 2]}, {at: [1, 4]}, {at: [1, 7]}]
marathon:
  define:
    stats: {life: 3, stamina: 3}
    gauge: life
    terrain: {mud: {cost: 3, look: ditch}}
    actions:
      sprint: {move: 4, when: me.stamina >= 2, effects: {me.stamina: me.stamina - 2}}
      rest: {effects: {me.stamina: "min(me.stamina + 1, 4)"}}
  wins: [{reach: [15, 0]}]
  rounds: 30
  terrain: [{type: mud, at: [7, 2], to: [7, 6]}, {type: mud, at: [8, 2], to: [8, 6]}]
  pieces: [{at: [0, 8]}]
mortars:
  define:
    stats: {life: 4, set_up: false}
    gauge: life
    actions:
      haul: {move: 3, when: not me.set_up}
      deploy: {when: not me.set_up, effects: {me.set_up: true}}
      pack up: {when: me.set_up, effects: {me.set_up: false}}
      lob:
        target: enemy
        when: me.set_up and distance >= 3 and distance <= 7
        outcomes: {hit: d6 >= 3, miss: true}
        effects: {hit: {target.life: target.life - 2}}
  rounds: 40
  pieces: [{at: [0, 3]}, {at: [0, 6]}]
dread:
  define:
    actions_per_turn: 2
    stats: {life: 1, fear: 0}
    gauge: life
    actions:
      drift: {move: 3}
      wail: {target: enemy, when: distance <= 3, outcomes: {chills: d6 >= 3, falls_flat: true}, effects: {chills: {target.fear: target.fear + 1}}}
      pray: {when: me.fear > 0, effects: {me.fear: me.fear - 1}}
    triggers:
      flee: {after: round-end, when: me.fear >= 5, effects: {me.life: 0}}
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
ritual:
  define:
    stats: {life: 4, chant: 0}
    gauge: life
    terrain: {circle: {look: goal}}
    victory: {points: 1}
    actions:
      walk: {move: 3, effects: {me.chant: 0}}
      chant: {when: me.terrain == circle, effects: {me.chant: me.chant + 1}}
      summon: {when: me.chant >= 6, effects: {points: points + 1}}
      heckle: {target: enemy, when: distance <= 2, outcomes: {falters: d6 == 6, goes_on: true}, effects: {falters: {target.chant: 0}}}
  terrain: [{type: circle, at: [7, 0], to: [8, 0]}]
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
war chest:
  define:
    actions_per_turn: 2
    stats: {life: 4}
    gauge: life
    terrain: {mine: {look: rubble}}
    actions:
      walk: {move: 3}
      tax: {when: me.terrain == mine, per_turn: 1, effects: {points: points + 1}}
      rocket: {target: enemy, when: points >= 2 and distance <= 9, effects: {points: points - 2, target.life: target.life - d6}}
  terrain: [{type: mine, at: [4, 0]}, {type: mine, at: [11, 0]}, {type: mine, at: [4, 9]}, {type: mine, at: [11, 9]}]
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
cooldowns:
  define:
    grid: hexes
    actions_per_turn: 2
    stats: {life: 10, wait: 2}
    gauge: life
    actions:
      dash: {move: 3, per_turn: 1}
      smash: {target: enemy, when: distance <= 1 and me.wait == 0, effects: {me.wait: 3, target.life: target.life - 2d4}}
    triggers:
      tick: {after: turn-start, when: me.wait > 0, effects: {me.wait: me.wait - 1}}
  rounds: 40
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
sentries:
  define:
    stats: {life: 3, watching: false}
    gauge: life
    actions:
      walk: {move: 3, effects: {me.watching: false}}
      watch: {when: not me.watching, effects: {me.watching: true}}
    triggers:
      snap shot:
        after: enemy-moved
        when: me.watching and distance <= 6
        outcomes: {hit: d6 >= 3, miss: true}
        effects: {hit: {target.life: target.life - 1}}
  rounds: 40
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
stances:
  define:
    actions_per_turn: 2
    stats: {life: 6, stance: 0}
    gauge: life
    actions:
      step: {move: 3}
      high guard: {when: me.stance != 0, effects: {me.stance: 0}}
      middle guard: {when: me.stance != 1, effects: {me.stance: 1}}
      low guard: {when: me.stance != 2, effects: {me.stance: 2}}
      cut:
        target: enemy
        when: distance <= 1
        outcomes: {through: (me.stance + 1) % 3 == target.stance, blocked: true}
        effects: {through: {target.life: target.life - d4}}
  pieces: [{at: [3, 3]}, {at: [3, 6]}]
crowding:
  define:
    turns: sides
    stats: {life: 4}
    gauge: life
    actions:
      slide: {move: 3}
    triggers:
      crushed: {after: turn-start, when: me.enemies_within_1 > me.friends_within_1 + 1, effects: {me.life: me.life - 2}}
      worn: {after: turn-start, when: me.enemies_within_1 > 0 and me.friends_within_2 == 0, effects: {me.life: me.life - 1}}
  rounds: 60
  pieces: [{at: [2, 3]}, {at: [2, 4]}, {at: [2, 5]}, {at: [2, 6]}]
towers:
  define:
    actions_per_turn: 2
    stats: {life: 4}
    gauge: life
    terrain: {tower: {look: hill, high: true}}
    actions:
      walk: {move: 3}
      snipe: {target: enemy, when: me.terrain.high and distance <= 20, per_turn: 1, outcomes: {hit: d6 >= 3, miss: true}, effects: {hit: {target.life: target.life - 2}}}
  terrain: [{type: tower, at: [4, 0]}, {type: tower, at: [11, 0]}, {type: tower, at: [4, 9]}, {type: tower, at: [11, 9]}]
  pieces: [{at: [0, 4]}, {at: [0, 5]}]
crafting:
  define:
    actions_per_turn: 2
    stats: {life: 4, wood: 0, ore: 0, bow: false, arrows: 0}
    gauge: life
    terrain: {trees: {look: wood}, quarry: {look: rubble}}
    actions:
      walk: {move: 4}
      chop: {when: me.terrain == trees and me.wood < 3, effects: {me.wood: me.wood + 1}}
      mine: {when: me.terrain == quarry and me.ore < 3, effects: {me.ore: me.ore + 1}}
      carve: {when: me.wood >= 2 and not me.bow, effects: {me.wood: me.wood - 2, me.bow: true}}
      fletch: {when: me.ore >= 1, effects: {me.ore: me.ore - 1, me.arrows: me.arrows + 3}}
      shoot: {target: enemy, when: me.bow and me.arrows > 0 and distance <= 7, effects: {me.arrows: me.arrows - 1, target.life: target.life - d3}}
  rounds: 40
  terrain: [{type: trees, at: [4, 0], to: [11, 0]}, {type: quarry, at: [7, 9], to: [8, 9]}]
  pieces: [{at: [0, 4]}, {at: [0, 5]}]
gun crews:
  define:
    turns: sides
    stats: {life: 4, charged: 0}
    gauge: life
    units: {loader: {life: 2}, cannon: {life: 6}}
    actions:
      walk: {move: 3, units: [loader]}
      ram home: {units: [loader], target: friend, when: distance <= 1 and target.unit == cannon and target.charged < 2, effects: {target.charged: target.charged + 1}}
      fire: {units: [cannon], target: enemy, when: me.charged == 2, effects: {me.charged: 0, target.life: target.life - d6}}
  rounds: 40
  pieces: [{type: loader, at: [0, 0]}, {type: cannon, at: [1, 5]}]
maze:
  define:
    stats: {life: 3}
    gauge: life
    actions_per_turn: 2
    terrain: {wall: {blocks: [move, sight]}}
    actions:
      walk: {move: 3}
      stab: {target: enemy, when: distance <= 1, outcomes: {hit: d6 >= 3, miss: true}, effects: {hit: {target.life: target.life - 1}}}
  rounds: 40
  terrain: [{type: wall, at: [3, 0], to: [3, 8]}, {type: wall, at: [12, 0], to: [12, 8]}, {type: wall, at: [6, 1], to: [6, 9]}, {type: wall, at: [9, 1], to: [9, 9]}]
  pieces: [{at: [0, 0]}, {at: [1, 0]}]
golf:
  define:
    stats: {life: 1}
    gauge: life
    terrain: {green: {look: goal}}
    actions:
      drive: {move: 3}
    triggers:
      stroke: {after: round-end, when: me.terrain != green, effects: {points: points - 1}}
  terrain: [{type: green, at: [7, 0], to: [8, 0]}]
  pieces: [{at: [0, 9]}]
tag:
  define:
    stats: {life: 1, it: true}
    gauge: life
    actions_per_turn: 2
    actions:
      run: {move: 3}
      tag: {target: enemy, when: me.it and distance <= 1, effects: {me.it: false, target.it: true}}
    triggers:
      free: {after: round-end, when: not me.it, effects: {points: points + 1}}
  pieces: [{at: [3, 3]}, {at: [3, 6]}]
vampires:
  define:
    actions_per_turn: 2
    stats: {blood: 9}
    gauge: blood
    actions:
      flit: {move: 4}
      bite: {target: enemy, when: distance <= 1, outcomes: {drinks: d6 >= 3, misses: true}, effects: {drinks: {target.blood: target.blood - 2, me.blood: me.blood + 1}}}
      blood bolt: {target: enemy, when: distance <= 6, effects: {me.blood: me.blood - 2, target.blood: target.blood - 1}}
    triggers:
      thirst: {after: round-end, when: round % 2 == 0, effects: {me.blood: me.blood - 1}}
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
trolls:
  define:
    turns: sides
    actions_per_turn: 2
    stats: {life: 6, burnt: false}
    gauge: life
    actions:
      lumber: {move: 3}
      club: {target: enemy, per_turn: 1, when: distance <= 1, effects: {target.life: target.life - d3}}
      torch: {target: enemy, when: distance <= 1 and not target.burnt, outcomes: {burns: d6 >= 3, misses: true}, effects: {burns: {target.burnt: true}}}
    triggers:
      regrow: {after: turn-start, when: not me.burnt, effects: {me.life: me.full_life}}
  rounds: 30
  pieces: [{at: [3, 3]}]
finishing blows:
  define:
    actions_per_turn: 2
    stats: {life: 6}
    gauge: life
    actions:
      step: {move: 3}
      batter: {target: enemy, when: distance <= 1, effects: {target.life: "max(target.life - d3, 1)"}}
      finish: {target: enemy, cost: 2, when: distance <= 1 and target.life == 1, effects: {target.life: 0}}
  rounds: 40
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
night fall:
  define:
    actions_per_turn: 2
    stats: {life: 4}
    gauge: life
    actions:
      prowl: {move: 3}
      maul: {target: enemy, when: distance <= 1 and round % 4 >= 2, effects: {target.life: target.life - d4}}
  rounds: 30
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
altitude:
  define:
    grid: hexes
    actions_per_turn: 2
    stats: {frame: 5, height: 0}
    gauge: frame
    actions:
      fly: {move: 3}
      climb: {when: me.height < 6, effects: {me.height: me.height + 1}}
      descend: {when: me.height > 0, effects: {me.height: me.height - 1}}
      guns: {target: enemy, when: distance <= 2 and me.height == target.height + 1, outcomes: {hit: d6 >= 3, miss: true}, effects: {hit: {target.frame: target.frame - 2}}}
  rounds: 30
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
relay:
  define:
    turns: sides
    actions_per_turn: 2
    stats: {life: 1, ball: false}
    gauge: life
    units: {keeper: {}, runner: {}}
    terrain: {end zone: {look: goal}}
    victory: {points: 3}
    actions:
      run: {move: 3, units: [runner]}
      fetch: {units: [keeper], when: not me.ball, effects: {me.ball: true}}
      pass: {target: friend, when: me.ball and not target.ball and distance <= 5, effects: {me.ball: false, target.ball: true}}
      score: {when: me.ball and me.terrain == end_zone, effects: {me.ball: false, points: points + 1}}
  terrain: [{type: end zone, at: [7, 0], to: [8, 0]}]
  rounds: 30
  pieces: [{type: keeper, at: [0, 9]}, {type: runner, at: [2, 4]}]
many spells:
  define:
    actions_per_turn: 2
    stats: {life: 6, fire: 0, ice: 0, air: 0, earth: 0, ward: 0}
    gauge: life
    actions:
      walk: {move: 3}
      draw fire: {when: me.fire < 3, effects: {me.fire: me.fire + 1}}
      draw ice: {when: me.ice < 3, effects: {me.ice: me.ice + 1}}
      draw air: {when: me.air < 3, effects: {me.air: me.air + 1}}
      draw earth: {when: me.earth < 3, effects: {me.earth: me.earth + 1}}
      ward: {when: me.earth > 0 and me.ward == 0, effects: {me.earth: me.earth - 1, me.ward: 1}}
      purge: {effects: {me.fire: 0, me.ice: 0, me.air: 0}}
      storm: {target: enemy, when: me.ice >= 2 and me.air >= 2 and distance <= 6, effects: {me.ice: 0, me.air: 0, target.life: target.life - 2d4 + target.ward}}
      lava: {target: enemy, when: me.fire >= 3 and me.earth >= 1 and distance <= 3, effects: {me.fire: 0, me.earth: 0, target.life: target.life - 2d6}}
  rounds: 30
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
minefield:
  define:
    stats: {life: 4}
    gauge: life
    actions_per_turn: 2
    terrain: {mines: {look: rubble}}
    actions:
      walk: {move: 3, effects: {me.life: me.life - 2 * (me.terrain == mines)}}
      shoot: {target: enemy, when: distance <= 3, outcomes: {hit: d6 >= 4, miss: true}, effects: {hit: {target.life: target.life - 1}}}
  terrain: [{type: mines, at: [7, 0], to: [7, 9]}, {type: mines, at: [8, 0], to: [8, 9]}]
  rounds: 30
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
fuel:
  define:
    grid: none
    stats: {hull: 4, fuel: 2}
    gauge: hull
    actions_per_turn: 2
    actions:
      burn: {move: 4, when: me.fuel > 0, effects: {me.fuel: me.fuel - 1}}
      scoop: {when: me.fuel < 3, effects: {me.fuel: me.fuel + 1}}
      lance: {target: enemy, when: distance <= 2, effects: {target.hull: target.hull - d3}}
  size: [30, 20]
  rounds: 40
  pieces: [{at: [1, 3]}, {at: [1, 16]}]
plague:
  define:
    stats: {life: 5, sick: false}
    gauge: life
    actions_per_turn: 2
    actions:
      shamble: {move: 2}
      cough: {burst: 1, catches: enemies, outcomes: {spreads: d6 >= 3, fails: true}, effects: {spreads: {target.sick: true}}}
      physic: {cost: 2, when: me.sick, outcomes: {cured: d6 >= 5, ill: true}, effects: {cured: {me.sick: false}}}
    triggers:
      waste: {after: round-end, when: me.sick, effects: {me.life: me.life - 1}}
  rounds: 40
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
bounties:
  define:
    stats: {life: 3}
    gauge: life
    actions_per_turn: 2
    victory: {points: 6}
    actions:
      walk: {move: 3}
      photograph: {target: enemy, per_turn: 1, when: distance >= 3 and distance <= 4 and me.moved == 0, effects: {points: points + 1}}
  rounds: 30
  pieces: [{at: [1, 3]}]
regicide:
  define:
    stats: {life: 3, power: 1}
    gauge: life
    units: {king: {life: 5}, guard: {}}
    actions:
      step: {move: 2}
      bless: {units: [king], target: friend, when: distance <= 4 and target.power < 3, effects: {target.power: target.power + 1}}
      hew: {units: [guard], target: enemy, when: distance <= 1, outcomes: {hit: d6 + me.power >= 7, miss: true}, effects: {hit: {target.life: target.life - me.power}}}
  rounds: 40
  pieces: [{type: king, at: [0, 4]}, {type: guard, at: [2, 3]}, {type: guard, at: [2, 6]}]
gamblers:
  define:
    grid: none
    actions_per_turn: 6
    stats: {life: 1, pot: 0}
    gauge: life
    victory: {points: 50}
    actions:
      roll: {steps: {face: d6}, outcomes: {adds: face > 1, bust: true}, effects: {adds: {me.pot: me.pot + face}, bust: {me.pot: 0, me.actions_left: 0}}}
      bank: {when: me.pot > 0, effects: {points: points + me.pot, me.pot: 0, me.actions_left: 0}}
  rounds: 40
  pieces: [{at: [1, 3]}]
transformers:
  define:
    stats: {life: 6, car: false}
    gauge: life
    actions:
      change: {effects: {me.car: not me.car}}
      drive: {move: 6, when: me.car}
      stomp: {move: 1, when: not me.car}
      punch: {target: enemy, when: not me.car and distance <= 3, effects: {target.life: target.life - d4}}
  size: [30, 10]
  rounds: 40
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
king of the hill:
  define:
    stats: {life: 3}
    gauge: life
    terrain: {hill: {look: hill}}
    victory: {points: 8}
    actions:
      walk: {move: 2}
      jab: {target: enemy, when: distance <= 1, outcomes: {hit: d6 >= 4, miss: true}, effects: {hit: {target.life: target.life - 1}}}
    triggers:
      hold: {after: round-end, when: me.terrain == hill and me.enemies_within_2 == 0 and me.friends_within_1 >= 1, effects: {points: points + 1}}
  terrain: [{type: hill, at: [7, 0], to: [8, 0]}, {type: hill, at: [7, 1], to: [8, 1]}]
  rounds: 30
  pieces: [{at: [1, 6]}, {at: [1, 8]}]
time bombs:
  define:
    actions_per_turn: 2
    stats: {life: 5, fuse: 0}
    gauge: life
    actions:
      dart: {move: 3}
      plant: {target: enemy, when: distance <= 1 and target.fuse == 0, effects: {target.fuse: 4}}
      defuse: {when: me.fuse > 0, cost: 2, outcomes: {safe: d6 >= 5, ticking: true}, effects: {safe: {me.fuse: 0}}}
    triggers:
      boom: {after: turn-end, when: me.fuse == 1, effects: {me.life: me.life - 2d4}}
      tick: {after: turn-end, when: me.fuse > 0, effects: {me.fuse: me.fuse - 1}}
  rounds: 40
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
ripostes:
  define:
    actions_per_turn: 2
    stats: {life: 6, guarding: false}
    gauge: life
    actions:
      step: {move: 3}
      guard: {when: not me.guarding, effects: {me.guarding: true}}
      kick: {target: enemy, when: distance <= 1 and target.guarding, effects: {target.guarding: false}}
      cut: {target: enemy, when: distance <= 1, effects: {me.guarding: false, target.life: target.life - 1}}
    triggers:
      riposte: {after: wounded, when: me.guarding and distance <= 1, effects: {target.life: target.life - 3}}
  rounds: 30
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
submarines:
  define:
    grid: hexes
    actions_per_turn: 2
    stats: {hull: 4, dived: false, air: 3}
    gauge: hull
    actions:
      cruise: {move: 3 - me.dived}
      dive: {when: not me.dived, effects: {me.dived: true}}
      surface: {when: me.dived, effects: {me.dived: false}}
      torpedo: {target: enemy, per_turn: 1, when: me.dived and not target.dived and distance <= 4, outcomes: {hit: d6 >= 3, miss: true}, effects: {hit: {target.hull: target.hull - 2}}}
    triggers:
      stale: {after: turn-end, when: me.dived, effects: {me.air: me.air - 1}}
      fresh: {after: turn-end, when: not me.dived, effects: {me.air: 3}}
      choke: {after: turn-end, when: me.air < 0, effects: {me.hull: me.hull - 2}}
  rounds: 40
  pieces: [{at: [1, 3]}, {at: [1, 6]}]
