"""The lab: simulations, sweeps, odds over time, and their charts."""
