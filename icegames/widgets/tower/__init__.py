"""The parts of TowerBuilder. Its browser side is in the top-level widgets/tower/ folder."""
