# A winged ship enters a standard atmosphere at speed 5, and brakes as hard as it can.
rule: intercept.crash
ship: {velocity: [0, -5], facing: n, streamlining: streamlined, wing_drag: 3, brake: 3, pilot: fair}
planet: {size: large, atmosphere: standard}
