# Matched vectors and facings, but only a fair Pilot task: both ships must be struck on Crew or Core.
rule: intercept.contact
intent: dock
ship: {velocity: [2, 1], facing: e, pilot: fair}
other: {velocity: [2, 1], facing: e}
