# The author's example: Listen against Sneak. With `--dice 17,14` it gives his 28 against 23.
rule: eclipse.notice
observer: {skill: 11}
hider: {skill: 9}
