"""HTML reports in a real browser. Usage: check_pages.py TOOLS_FOLDER

Exits 77, which CTest takes for a skip, where Chromium is absent.
"""
import pathlib
import subprocess
import sys
import tempfile

import chromium

EXAMPLES = pathlib.Path(__file__).resolve().parents[2] / "examples"
MOST_BYTES = 500_000
MARKUP = "</title><script>window.ran=1</script><img src=missing.png> &amp; \"R&D\" 'x'"

SITES = {
    "markup.yaml": f"""
name: '{MARKUP.replace("'", "''")}'  # </ol><b id="from-comment">
compute: {{system: dgx-h100, nodes: 1}}
finance: {{items: [{{name: "<i id=from-item>{'long' * 12}", capex: $1M}}]}}
""",
    "largest.yaml": """
compute: {system: dgx-h100, gpus: 100000}
solar: {capacity: 300 MW}
wind: {capacity: 200 MW}
battery: {capacity: 800 MWh, power: 200 MW, backup: 1 h}
generator: {role: standby, tank: 400000 L}
outage: {duration: 24 h}
grid: {price: $0.05/kWh, import_limit: 120 MW}
""",
    "groups.yaml": "racks: {power_limit: 9 kW}\ncompute:\n"
    + "".join(
        f"  - {{name: group-number-{i}, system: dgx-h100, nodes: {1 + i % 7},"
        f" cooling: {{inlet_temperature: {20 + i % 19} C}}}}\n"
        for i in range(150)
    ),
}

RIGS = str(EXAMPLES / "sixty-rigs.yaml")
PAGES = [
    ["size", "markup.yaml"],
    ["size", "largest.yaml"],
    ["size", "groups.yaml"],
    ["size", RIGS],
    ["size", str(EXAMPLES / "flawed-proposal.yaml")],
    ["finance", str(EXAMPLES / "gpu-cloud.yaml")],
    ["work", str(EXAMPLES / "train-70b.yaml")],
    ["tco", str(EXAMPLES / "frankfurt-colocation.yaml")],
    ["diff", RIGS, "--set", "solar.capacity=800 kW"],
    [
        "sweep",
        RIGS,
        "--vary",
        "solar.capacity=100kW..900kW:5",
        "--vary",
        "wind.capacity=50kW,200kW",
    ],
]

# Gives what is wrong with the layout: a page that scrolls sideways, and a picture's texts that
# overlap or leave it.
FAULTS = """(() => {
  const faults = [];
  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth)
    faults.push(`the page is ${page.scrollWidth} px wide`);
  for (const figure of document.querySelectorAll('figure')) {
    const frame = figure.getBoundingClientRect();
    const texts = [...figure.querySelectorAll('text')]
      .map(text => [text.textContent, text.getBoundingClientRect()]).filter(([, a]) => a.width);
    texts.forEach(([words, a], i) => {
      if (a.left < frame.left - 2 || a.right > frame.right + 2)
        faults.push(`"${words}" leaves its picture`);
      for (const [others, b] of texts.slice(0, i))
        if (Math.min(a.right, b.right) > Math.max(a.left, b.left) &&
            Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top) + 3)
          faults.push(`"${words}" overlaps "${others}"`);
    });
  }
  return faults;
})()"""


def faults_of(browser, path):
    """Those of one page, with every explanation open."""
    browser.open(path)
    browser.value("document.querySelectorAll('details').forEach(one => one.open = true)")
    for width in (400, 1100):
        browser.resize(width)
        yield from (f"at {width} px, {fault}" for fault in browser.value(FAULTS))
    if path.stat().st_size >= MOST_BYTES:
        yield f"it has {path.stat().st_size} bytes"
    if not browser.value("document.querySelectorAll('figure svg').length"):
        yield "it has no picture"
    if browser.value("document.querySelectorAll('script, img, [id^=from-]').length"):
        yield "it has a script, an image or an element from the site's text"
    for sent in browser.heard("Network.requestWillBeSent"):
        if sent["request"]["url"] not in (path.as_uri(), "data:,"):
            yield f"it asks for {sent['request']['url']}"
    for method in ("Log.entryAdded", "Runtime.consoleAPICalled", "Runtime.exceptionThrown"):
        yield from (f"the console says {said}" for said in browser.heard(method))


def main():
    if not chromium.find():
        return 77
    tools = pathlib.Path(sys.argv[1]).resolve()
    faults = []
    with tempfile.TemporaryDirectory() as name, chromium.Chromium() as browser:
        folder = pathlib.Path(name).resolve()
        for file, text in SITES.items():
            (folder / file).write_text(text, encoding="utf-8")
        for number, (tool, *arguments) in enumerate(PAGES):
            page = folder / f"{number}.html"
            subprocess.run(
                [tools / f"gpufarm-{tool}", *arguments, "-o", page], cwd=folder, check=True
            )
            faults += [f"{tool} {arguments[0]}: {fault}" for fault in faults_of(browser, page)]
            if "markup.yaml" in arguments:
                shown = browser.value("[document.title, document.querySelector('h1').innerText]")
                if shown != [MARKUP, MARKUP]:
                    faults.append(f"the name with markup is shown as {shown}")
    print(*faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
