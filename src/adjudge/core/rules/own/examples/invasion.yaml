# Up to three dice meet up to two, best against best, and the defender wins ties. It goes on to the end.
rule: own.invasion
define:
  about: An invasion fought to the end
  facts: {attackers: 10, defenders: 10}
  repeat:
    until: attackers == 0 or defenders == 0
    steps:
      won: pairs_won(pool((min(3, attackers))d6), pool((min(2, defenders))d6))
    next:  # all from the old values
      attackers: attackers - (min(2, attackers, defenders) - won)
      defenders: defenders - won
  outcomes: {taken: defenders == 0, held: true}
