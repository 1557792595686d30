# A ship falls northward onto a large planet, nose first, with a fair Pilot result.
rule: intercept.crash
ship: {velocity: [0, -1], facing: n, streamlining: streamlined, pilot: fair}
planet: {size: large, atmosphere: none}
