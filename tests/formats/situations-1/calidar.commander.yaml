rule: calidar.commander
