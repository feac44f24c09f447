it: {power: 1 MW}
cooling: {pue: 1}
solar: {capacity: 1 kW, tracking: fixed, tilt: 25 deg, azimuth: 180 deg}
