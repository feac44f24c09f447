# The supply that optimize_vs_highs.py sizes, with its output from the built-in climate.
location: {climate: abilene}
it: {power: 1000 kW}
cooling: {pue: 1}
finance: {discount_rate: 0%}
solar: {price: $2200/kW, upkeep: $0/kW-year, life: 20 years}
wind: {price: $3400/kW, upkeep: $0/kW-year, life: 20 years}
battery: {backup: 0 h, price: $350/kWh, upkeep: $0/kWh-year, power_price: $250/kW, life: 10 years,
  depth_of_discharge: 80%, one_way_efficiency: 95%, end_of_life_capacity: 100%, margin: 0%}
grid: {price: $0.10/kWh, export_limit: 0 kW}
