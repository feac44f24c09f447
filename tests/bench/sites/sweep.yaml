location: {climate: phoenix}
compute: {system: dgx-h100, nodes: 100}
solar: {capacity: 3 MW}
battery: {capacity: 4 MWh}
grid: {price: $0.10/kWh}
require: {energy.renewable_fraction: {min: 45%}}
