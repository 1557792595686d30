"""Running a battle, with no record: orders, phases, conditions, areas and victory."""
