rule: calidar.check
task: storm
crew: trained
reefed: true
