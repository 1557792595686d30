import adjudge


def test_a_battle_of_each_scenario_passes_the_strict_checks():
    adjudge.conformance.check("calidar", battles=8, strict=True)
