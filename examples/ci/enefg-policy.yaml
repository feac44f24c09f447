# Germany's Energy Efficiency Act (EnEfG, 2023) for data centres from 300 kW, as summarised in
# briefings by Dentons and elbe-energie.de. It is not legal advice: check the current text and edit
# the limits. A draft of April 2026 would relax the three PUE limits to 1.6, 1.4 and 1.3.
#
#   gpufarm-check --policy enefg-policy.yaml sites/*.yaml
name: EnEfG

# Each site must state one of these, by when it opens; `exempt` is for sites abroad or below 300 kW.
labels: [de-existing, de-from-2026, de-from-2027, de-from-2028, exempt]

# A PUE means little without the weather that it was worked out for.
must_state: [location]
never_waive: [catalog-override]

require:
  # Opened before July 2026. Lower this to 1.3 for July 2030.
  PUE of an existing site from July 2027:
    {figure: cooling.pue, max: 1.5, basis: modelled, labels: [de-existing]}
  PUE of a new site:
    {figure: cooling.pue, max: 1.2, basis: modelled, labels: [de-from-2026, de-from-2027, de-from-2028]}

  # Half from 2024; contracted green power counts.
  Renewable electricity from 2027:
    figure: energy.renewable_fraction_market
    min: 100%
    labels: [de-existing, de-from-2026, de-from-2027, de-from-2028]

  Heat reuse, opened from July 2026: {figure: cooling.erf, min: 10%, labels: [de-from-2026]}
  # The briefings that were read do not confirm this step.
  Heat reuse, opened from July 2027: {figure: cooling.erf, min: 15%, labels: [de-from-2027]}
  Heat reuse, opened from July 2028: {figure: cooling.erf, min: 20%, labels: [de-from-2028]}
