"""A small game of one's own, as a designer would type it."""

GAME = """\
# My first game
system: own.brawl
title: Brawl
define:
  turns: sides
  stats: {health: 2, skill: 4}
  gauge: health
  units:
    brute: {skill: 3}   # hits more often
    runt:
  actions:
    step: {move: 3}
    punch:
      target: enemy
      when: distance <= 1
      outcomes: {hit: d6 >= me.skill, miss: true}
      effects: {hit: {target.health: target.health - 1}}
size: [6, 4]
sides:
  - {name: Left, pieces: [{type: brute, at: [1, 1]}], wins: [{defeat: runt}]}
  - {name: Right, pieces: [{type: runt, at: [2, 1]}]}
"""
