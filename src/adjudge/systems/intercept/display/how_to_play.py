"""Intercept on one screen, for somebody who has never played it."""

HOW_TO_PLAY = {
    "Drift": "Each round, a ship first repeats its last move, and a planet nearby pulls it in. The dashed "
    "arrow shows where it will drift next. Nothing slows it but thrust, air or the ground.",
    "Moving": "A Pilot task gives a ship its steps of turn. It turns, and then thrusts a few squares "
    "forward, which changes its drift for good. To slow down, face backward and thrust.",
    "Attacks": "Once all have moved, each ship may fire its beam, or ram or dock with a ship in its "
    "square. The best Pilot task moves last and attacks first. Damage counts at once.",
    "Landing": "A ship that ends its move over a planet comes down. The slower it arrives the better, and "
    "air helps to brake it. Roll upright first. A ship that drifts off the map is lost.",
}
