compute: {system: dgx-h100, nodes: 128}
solar: {capacity: 3 MW, tilt: 25 deg, azimuth: 180 deg, dc_ac_ratio: 1.2, losses: 14%,
  inverter_efficiency: 96%, ground_cover: 0.4, albedo: 0.2}
wind: {capacity: 2 MW}
battery: {backup: 1 h, capacity: 8 MWh}
