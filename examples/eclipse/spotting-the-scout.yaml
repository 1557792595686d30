# The author's example: Spot against Hide. With `--dice 8,1` it gives his 18 against 12.
rule: eclipse.notice
observer: {skill: 10}
hider: {skill: 11}
