# A policy to start from: the limits are one company's, so edit them.
#
#   gpufarm-check --fail-on warning --policy policy.yaml sites/*.yaml
#
# With --fail-on warning, a site that meets a limit only through kinder inputs than the defaults
# fails until it waives kinder-input, with its evidence as the reason. A proposal can write that
# waiver itself, so have it reviewed, or add kinder-input to never_waive.
name: Design review
finance: {currency: USD}

must_state: [location, compute, grid.price]
never_waive: [catalog-override, implausible-input]

require:
  power.site_peak_kw: {max: 2.5 MW, basis: modelled}
  cooling.pue: {max: 1.4, basis: modelled}
  carbon.tonnes_per_year: {max: 6000 t, basis: modelled}
  # All that a build-out spends counts.
  cost.capex: {max: $80M}
  cost.per_gpu_hour: {max: 2.80}

  # Inputs that would otherwise buy a pass.
  Grid carbon: {key: grid.carbon, min: 100 g/kWh}
  Energy price: {key: grid.price, min: $0.04/kWh}
  Utilization: {key: workload.utilization, min: 50%, max: 90%}
  Discount rate: {key: finance.discount_rate, min: 6%}
  Horizon: {key: finance.years, min: 3 years, max: 6 years}
  Life of the nodes: {key: compute.life, max: 6 years}
  No typed IT load: {key: it, one_of: [none]}
  The network is in the plan: {key: network, one_of: [present]}
  The storage is in the plan: {key: storage, one_of: [present]}
