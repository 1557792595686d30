"""What every game shares. It knows no ship, hex or wound."""
