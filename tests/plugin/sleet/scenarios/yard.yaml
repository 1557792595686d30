system: sleet
title: The front yard
about: Two forts, and no grown-ups.
size: [12, 8]
forts: [[3, 3], [8, 4]]
sides:
  - name: Mittens
    pieces:
      - {type: pitcher, at: [1, 2]}
      - {type: toddler, at: [1, 5]}
  - name: Scarves
    pieces:
      - {type: scamp, name: Big Scamp, at: [10, 2]}
      - {type: scamp, name: Little Scamp, at: [10, 5], warmth: 4}
